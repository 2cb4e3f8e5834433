package dev.sluice.gateway.azkaban.wire;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.commons.text.translate.CharSequenceTranslator;
import org.apache.commons.text.translate.NumericEntityEscaper;

/** A plain page under construction. Whatever goes into it stays text. */
public final class Html implements Reply {
    private static final CharSequenceTranslator AZKABAN_ESCAPING =
            StringEscapeUtils.ESCAPE_HTML4.with(NumericEntityEscaper.above(0x7f));

    private final StringBuilder markup = new StringBuilder();

    public Html(String title) {
        markup("<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">");
        markup("<title>%s - Sluice</title>\n<h1>%s</h1>", title, title);
    }

    /** Entities for {@code & < > "} and all that is not ASCII, but not for {@code '}, which clients look for. */
    public static String escape(String text) {
        return AZKABAN_ESCAPING.translate(text);
    }

    public Html paragraph(String text) {
        return markup("<p>%s</p>", text);
    }

    public Html link(String address, String text) {
        return markup("<p><a href=\"%s\">%s</a></p>", address, text);
    }

    /** @param template trusted markup, with a {@code %s} for each text */
    public Html markup(String template, String... texts) {
        int from = 0;
        for (String text : texts) {
            int place = template.indexOf("%s", from);
            markup.append(template, from, place).append(LoginMarks.hiddenInHtml(escape(text)));
            from = place + 2;
        }
        markup.append(template, from, template.length()).append('\n');
        return this;
    }

    @Override
    public void writeTo(HttpServletResponse response) throws IOException {
        Reply.of("text/html;charset=UTF-8", markup + "</html>\n").writeTo(response);
    }
}
