package dev.sluice.contracts.access;

/** A request's body that says which project it is for. The caller's permissions are checked in that project. */
public interface InProject {

    String project();
}
