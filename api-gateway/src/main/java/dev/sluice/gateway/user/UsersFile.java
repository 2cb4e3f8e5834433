package dev.sluice.gateway.user;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.user.RoleView;
import dev.sluice.contracts.user.UserChange;
import dev.sluice.platform.problem.ApiException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.apache.commons.lang3.EnumUtils;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** What an {@code azkaban-users.xml} says. Of two users or roles with one name the later counts, as it does there. */
record UsersFile(
        Map<String, UserChange> users,
        Map<String, List<String>> groups,
        Map<String, RoleView> roles,
        List<String> warnings) {

    static UsersFile parse(byte[] xml) throws IOException {
        var file =
                new UsersFile(new LinkedHashMap<>(), new LinkedHashMap<>(), new LinkedHashMap<>(), new ArrayList<>());
        try {
            // Nothing outside the file is read: no DTD, and no entity.
            var parsers = SAXParserFactory.newDefaultInstance();
            parsers.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            parsers.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            parsers.newSAXParser().parse(new ByteArrayInputStream(xml), new Reader(file));
            return file;
        } catch (SAXException e) {
            String place = e instanceof SAXParseException at ? "Line " + at.getLineNumber() : "The file";
            throw new ApiException(
                    ErrorCode.INVALID_REQUEST, "%s: %s Nothing was imported.".formatted(place, e.getMessage()));
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException("The JDK's parser has these features", e);
        }
    }

    private static final class Reader extends DefaultHandler {
        private final UsersFile file;
        private @Nullable Locator place;
        private int depth;

        Reader(UsersFile file) {
            this.file = file;
        }

        @Override
        public void setDocumentLocator(Locator locator) {
            place = locator;
        }

        @Override
        public void startElement(String uri, String local, String element, Attributes attributes) throws SAXException {
            depth++;
            try {
                if (depth == 1 && !element.equals("azkaban-users")) {
                    throw invalid("The outermost element must be <azkaban-users>, not <%s>.".formatted(element));
                }
                if (depth == 2) {
                    switch (element) {
                        case "user" -> user(attributes);
                        case "group" -> group(attributes);
                        case "role" -> role(attributes);
                        default -> file.warnings.add("<%s> means nothing here, and is left out.".formatted(element));
                    }
                }
            } catch (ApiException fault) {
                throw new SAXParseException(fault.detail(), place);
            }
        }

        @Override
        public void endElement(String uri, String local, String element) {
            depth--;
        }

        private void user(Attributes given) {
            String name = Names.checked("user", required(given, "user", "username"));
            var user = new UserChange(
                    required(given, "user", "password"),
                    Objects.requireNonNullElse(given.getValue("email"), ""),
                    null,
                    list(given, "groups", "group"),
                    list(given, "roles", "role"),
                    list(given, "proxy", "proxy user"));
            if (file.users.put(name, user) != null) {
                file.warnings.add("User '%s' is there twice. The later one counts.".formatted(name));
            }
        }

        /** The roles of a repeated group add up. */
        private void group(Attributes given) {
            file.groups.merge(
                    Names.checked("group", required(given, "group", "name")),
                    list(given, "roles", "role"),
                    (earlier, later) -> Names.checked(
                            "role",
                            Stream.concat(earlier.stream(), later.stream()).toList()));
        }

        private void role(Attributes given) {
            String name = Names.checked("role", required(given, "role", "name"));
            var permissions = new TreeSet<Permission>();
            for (String word : list(given, "permissions", "permission")) {
                // Azkaban gives nothing for "admin" in lower case, so reading it kindly would promote people.
                if (EnumUtils.isValidEnum(Permission.class, word)) {
                    permissions.add(Permission.valueOf(word));
                } else {
                    file.warnings.add("Role '%s': %s is left out. The permissions are %s."
                            .formatted(name, word, List.of(Permission.values())));
                }
            }
            file.roles.put(name, new RoleView(name, List.copyOf(permissions)));
        }

        private static String required(Attributes given, String element, String attribute) {
            String value = given.getValue(attribute);
            if (value == null) {
                throw invalid("<%s> needs the attribute '%s'.".formatted(element, attribute));
            }
            return value;
        }

        private static List<String> list(Attributes given, String attribute, String kind) {
            String text = Objects.requireNonNullElse(given.getValue(attribute), "");
            return Names.checked(
                    kind,
                    Stream.of(text.split(",")).filter(item -> !item.isBlank()).toList());
        }

        private static ApiException invalid(String why) {
            return new ApiException(ErrorCode.INVALID_REQUEST, why);
        }
    }
}
