package dev.sluice.connectors.call;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Makes the call in the file that it is given. If that fails, its last line says why. */
public final class Child {

    private Child() {}

    public static void main(String[] arguments) {
        System.setOut(new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8));
        int exitCode = 0;
        try {
            String outputs = read(Path.of(arguments[0])).make();
            Files.writeString(Path.of(System.getenv("JOB_OUTPUT_PROP_FILE")), outputs);
        } catch (CallException e) {
            exitCode = report(e);
        } catch (OutOfMemoryError e) {
            exitCode = report(new CallException("The answer does not fit in memory. Fix: ask for less."));
        } catch (Exception | LinkageError e) {
            e.printStackTrace(System.out);
            exitCode = report(CallException.because("The job failed", e));
        }
        System.out.flush();
        // An exit would wait for the threads of libraries that are blocked on a socket.
        Runtime.getRuntime().halt(exitCode);
    }

    /** Runs when the job is killed, while the call goes on. The JVM ends when either is done. */
    public static void onKill(Runnable stop) {
        Runtime.getRuntime().addShutdownHook(new Thread(stop));
    }

    private static Call read(Path file) throws IOException, ClassNotFoundException {
        try (var content = new ObjectInputStream(Files.newInputStream(file))) {
            return (Call) content.readObject();
        }
    }

    private static int report(CallException failure) {
        System.out.println(String.valueOf(failure.getMessage()).strip().replaceAll("\\s*\\R\\s*", " "));
        return failure.exitCode();
    }
}
