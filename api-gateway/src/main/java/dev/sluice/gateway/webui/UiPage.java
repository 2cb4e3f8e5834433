package dev.sluice.gateway.webui;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.UUID;
import org.springframework.core.io.Resource;
import org.springframework.http.CacheControl;
import org.springframework.http.MediaType;
import org.springframework.web.servlet.function.HandlerFunction;
import org.springframework.web.servlet.function.ServerRequest;
import org.springframework.web.servlet.function.ServerResponse;

/** The one page, whose scripts show whatever its address names. */
final class UiPage implements HandlerFunction<ServerResponse> {
    private static final String NONCE_PLACEHOLDER = "SLUICE_NONCE";

    /** The component library writes style elements, which the nonce admits. No inline script runs, even with it. */
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-%s'; "
            + "img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

    private final Resource html;

    UiPage(Resource html) {
        this.html = html;
    }

    @Override
    public ServerResponse handle(ServerRequest request) throws IOException {
        String nonce = UUID.randomUUID().toString();
        String page = html.getContentAsString(UTF_8).replace(NONCE_PLACEHOLDER, nonce);
        return ServerResponse.ok()
                .contentType(new MediaType(MediaType.TEXT_HTML, UTF_8))
                .cacheControl(CacheControl.noStore())
                .build((servletRequest, response) -> {
                    // In place of the stricter policy that every other reply has.
                    response.setHeader("Content-Security-Policy", POLICY.formatted(nonce));
                    response.getOutputStream().write(page.getBytes(UTF_8));
                    return null;
                });
    }
}
