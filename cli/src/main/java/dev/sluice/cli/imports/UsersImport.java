package dev.sluice.cli.imports;

import dev.sluice.cli.azkaban.Conf;
import dev.sluice.cli.remote.Route;
import dev.sluice.contracts.user.UserImport;
import dev.sluice.contracts.user.UserView;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.apache.commons.io.FileUtils;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** The users of {@code azkaban-users.xml}. Each comes over once, so one who is then deleted in Sluice stays deleted. */
final class UsersImport {
    private static final String FILE = "user.manager.xml.file";

    private final Move move;
    private final Findings findings;

    UsersImport(Move move, Findings findings) {
        this.move = move;
        this.findings = findings;
    }

    void run(Conf conf) {
        String manager = conf.setting("user.manager.class").orElse("azkaban.user.XmlUserManager");
        if (!manager.endsWith(".XmlUserManager")) {
            findings.warn("Azkaban's users come from %s. Connect Sluice to the same directory.", manager);
            return;
        }
        conf.place(FILE, words -> findings.warn("%s", words)).ifPresent(file -> {
            try {
                bringOver(file);
            } catch (IOException | SAXException | ParserConfigurationException | TransformerException e) {
                findings.fail("%s cannot be read: %s", file, e);
            }
        });
    }

    private void bringOver(Path file)
            throws IOException, SAXException, ParserConfigurationException, TransformerException {
        Notes notes = Notes.ofServer(move);
        Document document = parse(file);
        List<String> fresh = dropKnown(document, notes);
        if (fresh.isEmpty()) {
            return;
        }
        Set<String> present = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        move.sluice().server().pages(Route.to("/users"), UserView.class).forEach(user -> present.add(user.name()));
        if (!move.dryRun()) {
            send(document).warnings().forEach(words -> findings.warn("%s", words));
        }
        List<String> taken = fresh.stream().filter(present::contains).toList();
        findings.changed("user", fresh.size() - taken.size());
        if (!taken.isEmpty()) {
            findings.warn(
                    "These users exist in Sluice, and get their namesakes' grants but keep their own passwords and roles: %s.",
                    String.join(", ", taken));
        }
        fresh.forEach(name -> notes.set(key(name), "imported"));
        notes.save();
    }

    /** @return the names of the others */
    private static List<String> dropKnown(Document document, Notes notes) {
        var fresh = new TreeSet<String>();
        NodeList users = document.getElementsByTagName("user");
        for (int i = users.getLength() - 1; i >= 0; i--) {
            var user = (Element) users.item(i);
            String name = user.getAttribute("username").strip();
            if (notes.get(key(name)) == null) {
                fresh.add(name);
            } else {
                user.getParentNode().removeChild(user);
            }
        }
        return new ArrayList<>(fresh);
    }

    private UserImport send(Document document) throws IOException, TransformerException {
        // Only its owner can read it.
        Path rest = Files.createTempFile("sluice-users-", ".xml");
        rest.toFile().deleteOnExit();
        try {
            TransformerFactory.newDefaultInstance()
                    .newTransformer()
                    .transform(new DOMSource(document), new StreamResult(rest.toFile()));
            return move.sluice().server().upload(Route.to("/users/import"), rest, sent -> {}, UserImport.class);
        } finally {
            FileUtils.deleteQuietly(rest.toFile());
        }
    }

    private static Document parse(Path file) throws IOException, SAXException, ParserConfigurationException {
        var parsers = DocumentBuilderFactory.newDefaultInstance();
        parsers.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
        parsers.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
        var parser = parsers.newDocumentBuilder();
        // The usual one prints each fault too.
        parser.setErrorHandler(new DefaultHandler());
        return parser.parse(file.toFile());
    }

    private static String key(String user) {
        return "user " + user;
    }
}
