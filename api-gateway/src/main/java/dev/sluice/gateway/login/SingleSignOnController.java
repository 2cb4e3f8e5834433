package dev.sluice.gateway.login;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.audit.AuditEntry.Outcome;
import dev.sluice.contracts.login.LoginMethods;
import dev.sluice.gateway.oidc.CodeFlow;
import dev.sluice.gateway.session.Session;
import dev.sluice.gateway.session.Sessions;
import dev.sluice.gateway.user.Outsider;
import dev.sluice.gateway.user.Outsiders;
import dev.sluice.gateway.user.User;
import dev.sluice.platform.access.Anonymous;
import dev.sluice.platform.audit.AuditTrail;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.security.SecretBox;
import io.swagger.v3.oas.annotations.Hidden;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.security.SecurityRequirements;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.CookieValue;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.servlet.support.ServletUriComponentsBuilder;
import tools.jackson.databind.json.JsonMapper;

/** Takes a browser to the OpenID provider and back to the page that it came from, logged in by the refresh cookie. */
@RestController
@Tag(name = "Login")
@Anonymous
class SingleSignOnController {
    private static final Logger log = LoggerFactory.getLogger(SingleSignOnController.class);
    private static final String START = LoginCookies.PATH + "/sso";
    private static final String CALLBACK = START + "/callback";
    private static final String COOKIE = "sluice.sso";
    private static final String HOME = "/ui/";
    private static final Duration PATIENCE = Duration.ofMinutes(15);
    /** A path on this server: nothing that a browser could read as another host. */
    private static final Pattern LOCAL_PAGE = Pattern.compile("/(?!/)[!-~&&[^\\\\]]{0,1500}");

    private final Optional<CodeFlow> flow;
    private final Outsiders outsiders;
    private final Sessions sessions;
    private final AuditTrail audit;
    private final SecretBox box;

    record Pending(CodeFlow.Attempt attempt, String next, Instant until) {}

    SingleSignOnController(
            Optional<CodeFlow> flow, Outsiders outsiders, Sessions sessions, AuditTrail audit, Environment settings) {
        this.flow = flow;
        this.outsiders = outsiders;
        this.sessions = sessions;
        this.audit = audit;
        this.box = new SecretBox(settings, "sluice single sign-on");
    }

    @GetMapping(LoginCookies.PATH + "/methods")
    @Operation(summary = "The ways to log in")
    @SecurityRequirements
    LoginMethods loginMethods(HttpServletRequest request) {
        return new LoginMethods(
                true,
                flow.map(sso -> new LoginMethods.SingleSignOn(sso.label(), request.getContextPath() + START))
                        .orElse(null));
    }

    @GetMapping(START)
    @Hidden
    void beginSingleSignOn(
            @RequestParam(defaultValue = HOME) String next, HttpServletRequest request, HttpServletResponse response) {
        CodeFlow sso = required();
        String page = LOCAL_PAGE.matcher(next).matches() ? next : HOME;
        var attempt = CodeFlow.Attempt.returningTo(ServletUriComponentsBuilder.fromContextPath(request)
                .path(CALLBACK)
                .toUriString());
        try {
            redirect(sso.begin(attempt), response);
            var pending = new Pending(attempt, page, Instant.now().plus(PATIENCE));
            // Lax, because the browser comes back from another site.
            LoginCookies.set(
                    LoginCookies.named(COOKIE, seal(pending), request)
                            .sameSite("Lax")
                            .maxAge(PATIENCE),
                    response);
        } catch (ApiException providerIsDown) {
            redirect(withError(page, "unavailable"), response);
        }
    }

    @GetMapping(CALLBACK)
    @Hidden
    void finishSingleSignOn(
            @CookieValue(name = COOKIE, defaultValue = "") String cookie,
            @RequestParam(defaultValue = "") String state,
            @RequestParam(defaultValue = "") String code,
            HttpServletRequest request,
            HttpServletResponse response) {
        CodeFlow sso = required();
        Optional<Pending> pending = open(cookie)
                .filter(begun ->
                        begun.attempt().state().equals(state) && begun.until().isAfter(Instant.now()));
        if (pending.isEmpty()) {
            redirect(withError(HOME, "expired"), response);
            return;
        }
        String next = pending.get().next();
        try {
            if (code.isBlank()) {
                throw new ApiException(ErrorCode.UNAUTHENTICATED, "The provider has refused the login.");
            }
            String secret = logIn(sso.finish(pending.get().attempt(), code, state), request.getRemoteAddr());
            LoginCookies.set(LoginCookies.refresh(secret, request), response);
            redirect(next, response);
        } catch (ApiException refusal) {
            log.info("Single sign-on from {} has failed: {}", request.getRemoteAddr(), refusal.detail());
            redirect(withError(next, wordFor(refusal)), response);
        }
        LoginCookies.set(LoginCookies.named(COOKIE, "", request).maxAge(0), response);
    }

    /** Only those whom the provider vouches for are audited: anyone can fail earlier, as often as they like. */
    private String logIn(Outsider outsider, String address) {
        String how = "OpenID Connect, from " + address;
        try {
            User user = outsiders.admit(outsider);
            String secret = sessions.open(user, Session.Kind.REST).secret();
            audit.record(user.name(), "login", Outcome.DONE, how);
            return secret;
        } catch (ApiException refusal) {
            audit.record(outsider.name(), "login", Outcome.REFUSED, how + ": " + refusal.detail());
            throw refusal;
        }
    }

    private CodeFlow required() {
        return flow.orElseThrow(
                () -> new ApiException(ErrorCode.NOT_FOUND, "Single sign-on is not set up (sluice.oidc.issuer)."));
    }

    private static String wordFor(ApiException refusal) {
        return switch (refusal.code()) {
            case CONFLICT -> "name-taken";
            case FORBIDDEN -> "disabled";
            case UNAVAILABLE -> "unavailable";
            default -> "refused";
        };
    }

    /** A word and not a sentence, or anyone could make a link on which the login page says what they like. */
    private static String withError(String page, String word) {
        String path = StringUtils.substringBefore(page, '#');
        return path + (path.contains("?") ? "&" : "?") + "loginError=" + word;
    }

    private static void redirect(String location, HttpServletResponse response) {
        response.setStatus(HttpStatus.FOUND.value());
        response.setHeader(HttpHeaders.LOCATION, location);
        response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
    }

    private String seal(Pending pending) {
        return Base64.getUrlEncoder()
                .encodeToString(box.seal(JsonMapper.shared().writeValueAsString(pending)));
    }

    private Optional<Pending> open(String cookie) {
        try {
            return box.open(Base64.getUrlDecoder().decode(cookie))
                    .map(json -> JsonMapper.shared().readValue(json, Pending.class));
        } catch (IllegalArgumentException notOurs) {
            return Optional.empty();
        }
    }
}
