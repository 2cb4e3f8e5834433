package dev.sluice.connectors.call;

import java.io.Serializable;
import java.util.List;

/** One job's talk with another system. It is built on the executor, with every value in place, and made in the child. */
public interface Call extends Serializable {

    /** The name of a class from each library that it needs. Only their jars are on the child's class path. */
    List<String> libraries();

    /**
     * Prints its progress, and returns the job's outputs as a JSON object.
     *
     * @throws CallException with a message for a person
     */
    String make() throws Exception;
}
