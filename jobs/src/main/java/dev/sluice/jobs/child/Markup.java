package dev.sluice.jobs.child;

/** Keeps a value text in HTML and XML, also inside a quoted attribute. */
public final class Markup {

    private Markup() {}

    public static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;")
                .replace("'", "&#39;");
    }
}
