package dev.sluice.gateway.login;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.login.AccessToken;
import dev.sluice.contracts.login.Credentials;
import dev.sluice.contracts.login.PasswordChange;
import dev.sluice.contracts.login.RefreshRequest;
import dev.sluice.contracts.user.UserChange;
import dev.sluice.gateway.session.Session;
import dev.sluice.gateway.session.Sessions;
import dev.sluice.gateway.throttle.Origin;
import dev.sluice.gateway.throttle.Throttle;
import dev.sluice.gateway.token.Tokens;
import dev.sluice.gateway.token.Visitor;
import dev.sluice.gateway.user.Accounts;
import dev.sluice.gateway.user.User;
import dev.sluice.gateway.user.Users;
import dev.sluice.platform.access.Anonymous;
import dev.sluice.platform.access.LoggedIn;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.security.Caller;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.security.SecurityRequirements;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.CookieValue;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** The open routes take JSON alone, which no page of another site can send without asking first. */
@RestController
@RequestMapping("/api/v1")
@Tag(name = "Login")
class LoginController {
    private final PasswordCheck passwords;
    private final Sessions sessions;
    private final Tokens tokens;
    private final Users users;
    private final Accounts accounts;
    private final Throttle throttle;

    LoginController(
            PasswordCheck passwords,
            Sessions sessions,
            Tokens tokens,
            Users users,
            Accounts accounts,
            Throttle throttle) {
        this.passwords = passwords;
        this.sessions = sessions;
        this.tokens = tokens;
        this.users = users;
        this.accounts = accounts;
        this.throttle = throttle;
    }

    @PostMapping("/login")
    @Operation(summary = "Exchange a password for a token. With cookie, the refresh token goes into an HttpOnly cookie")
    @SecurityRequirements
    @Anonymous
    AccessToken login(
            @RequestBody Credentials credentials,
            @RequestParam(defaultValue = "false") boolean cookie,
            @CookieValue(name = LoginCookies.BROWSER, defaultValue = "") @Parameter(hidden = true) String browser,
            HttpServletRequest request,
            HttpServletResponse response) {
        User user = passwords
                .logIn(credentials.username(), credentials.password(), new Origin(request.getRemoteAddr(), browser))
                .orElseThrow(
                        () -> new ApiException(ErrorCode.UNAUTHENTICATED, "The user name or the password is wrong."));
        Sessions.Opened login = sessions.open(user, Session.Kind.REST);
        if (cookie) {
            LoginCookies.set(
                    LoginCookies.browser(throttle.remember(credentials.username(), browser), request), response);
            LoginCookies.set(LoginCookies.refresh(login.secret(), request), response);
        }
        return issue(login.session(), cookie ? null : login.secret(), response);
    }

    @PostMapping("/login/refresh")
    @Operation(summary = "Exchange a refresh token, from the body or else the cookie, for a token")
    @SecurityRequirements
    @Anonymous
    AccessToken refreshLogin(
            @RequestBody RefreshRequest given,
            @CookieValue(name = LoginCookies.REFRESH, defaultValue = "") @Parameter(hidden = true) String cookie,
            HttpServletResponse response) {
        Session session = sessions.bySecret(Objects.requireNonNullElse(given.refreshToken(), cookie), Session.Kind.REST)
                .orElseThrow(() -> new ApiException(ErrorCode.UNAUTHENTICATED, BearerCheck.ENDED));
        return issue(session, null, response);
    }

    @PostMapping("/logout")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "End the login that this token belongs to")
    @LoggedIn
    void logout(HttpServletRequest request, HttpServletResponse response) {
        sessions.close(Visitor.current()
                .session()
                .orElseThrow(() -> new ApiException(
                        ErrorCode.CONFLICT, "This token belongs to no login. Revoke it where it was made.")));
        LoginCookies.set(LoginCookies.refresh("", request).maxAge(0), response);
    }

    @PutMapping("/me/password")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Change the caller's password, which ends all their logins")
    @LoggedIn
    void changeMyPassword(@RequestBody PasswordChange change, HttpServletRequest request) {
        Visitor.current().requireLogin("change a password");
        String name = Caller.name();
        Accounts.requireLocal(users.get(name));
        if (passwords
                .confirm(name, change.currentPassword(), Origin.at(request.getRemoteAddr()))
                .isEmpty()) {
            throw new ApiException(ErrorCode.FORBIDDEN, "The current password is wrong.");
        }
        accounts.change(name, new UserChange(change.newPassword(), null, null, null, null, null));
    }

    private AccessToken issue(Session session, @Nullable String refreshToken, HttpServletResponse response) {
        response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
        return tokens.issue(session, refreshToken);
    }
}
