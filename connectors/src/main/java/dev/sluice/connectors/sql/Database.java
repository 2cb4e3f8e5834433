package dev.sluice.connectors.sql;

import dev.sluice.connectors.call.CallException;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;

/**
 * Where and how to connect.
 *
 * @param name the connection's, for messages
 * @param properties for the driver, with the user and the password among them
 * @param ownDriver whether the connection names the driver's jars
 */
public record Database(String name, String url, Map<String, String> properties, boolean ownDriver)
        implements Serializable {

    private static final int LOGIN_SECONDS = 30;

    public boolean isPostgres() {
        return url.startsWith("jdbc:postgresql:");
    }

    public boolean isMysql() {
        return url.startsWith("jdbc:mysql:") || url.startsWith("jdbc:mariadb:");
    }

    List<String> libraries() {
        if (ownDriver || !(isPostgres() || isMysql())) {
            return List.of();
        }
        return List.of(isPostgres() ? "org.postgresql.Driver" : "org.mariadb.jdbc.Driver");
    }

    Connection connect() {
        var all = new Properties();
        String address = url;
        if (isPostgres()) {
            all.setProperty("ApplicationName", "Sluice");
            all.setProperty("tcpKeepAlive", "true");
        } else if (isMysql()) {
            // Otherwise the driver pastes escaped values into the text.
            all.setProperty("useServerPrepStmts", "true");
            System.setProperty("mariadb.logging.disable", "true");
            address = ownDriver ? url : url.replaceFirst("^jdbc:mysql:", "jdbc:mariadb:");
        }
        all.putAll(properties);
        DriverManager.setLoginTimeout(LOGIN_SECONDS);
        try {
            Driver driver = driverFor(address);
            boolean saysHow = ownDriver
                    || (url + properties.keySet()).toLowerCase(Locale.ROOT).contains("ssl");
            return isMysql() && !saysHow ? preferringTls(driver, address, all) : driver.connect(address, all);
        } catch (SQLException e) {
            throw new CallException("Cannot connect to '%s': %s".formatted(name, e.getMessage()));
        }
    }

    /** As MySQL's own clients do, and this driver cannot be told to. MySQL 8 takes no first login without TLS. */
    private static Connection preferringTls(Driver driver, String address, Properties properties) throws SQLException {
        properties.setProperty("sslMode", "trust");
        try {
            return driver.connect(address, properties);
        } catch (SQLException e) {
            if (!String.valueOf(e.getMessage()).contains("ssl not enabled in the server")) {
                throw e;
            }
            properties.remove("sslMode");
            return driver.connect(address, properties);
        }
    }

    private Driver driverFor(String address) {
        try {
            return DriverManager.getDriver(address);
        } catch (SQLException none) {
            throw new CallException(("No JDBC driver takes the url of the connection '%s'. Fix: correct the url, or set"
                            + " the connection's 'driver' to the path of the driver's jar on the executor.")
                    .formatted(name));
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
