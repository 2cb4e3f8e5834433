package dev.sluice.cli;

import dev.sluice.standalone.installation.AdminPassword;
import dev.sluice.standalone.installation.PasswordReset;
import java.io.IOException;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "reset-admin-password",
        description = "Give user 'admin' a new password, on the server's own machine.",
        footer = {
            "The password is the one in SLUICE_ADMIN_PASSWORD, or else a generated one. The server may be running.",
            "sluice reset-admin-password --data /var/lib/sluice"
        })
final class ResetAdminPasswordCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private final DataOption data = new DataOption();

    @Option(
            names = "--database",
            description = "Use the gateway's SPRING_DATASOURCE_URL, _USERNAME and _PASSWORD in place of a data folder.")
    private boolean database;

    @Override
    public Integer call() throws IOException, SQLException {
        if (database && System.getenv("SPRING_DATASOURCE_URL") == null) {
            throw new ParameterException(spec.commandLine(), "Set SPRING_DATASOURCE_URL as it is set for the gateway.");
        }
        String password = database ? PasswordReset.inDatabaseOf(System.getenv()) : PasswordReset.inFolder(data.folder);
        spec.commandLine()
                .getOut()
                .println(
                        AdminPassword.inEnvironment().isPresent()
                                ? "User admin now has the password in " + AdminPassword.VARIABLE + "."
                                : "User admin now has the password " + password + " (shown only this once).");
        return ExitCode.OK;
    }
}
