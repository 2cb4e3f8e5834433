package dev.sluice.platform.security;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.problem.Problems;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.security.Principal;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.springframework.http.HttpHeaders;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.AuthenticationException;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.context.SecurityContextImpl;
import org.springframework.util.StringUtils;

/**
 * Lets a request pass as whoever its bearer token stands for, or refuses it. No cookie is ever accepted, so there is no
 * session to keep and nothing for another site to ride on, which is what most of the stock filters are for.
 */
final class BearerGuard extends HttpFilter {
    private static final String BEARER = "Bearer ";

    private final transient Function<String, Authentication> check;
    private final transient BiPredicate<Authentication, HttpServletRequest> access;
    private final transient Problems problems;

    /** @param check throws an {@link AuthenticationException} for a token that stands for nobody */
    BearerGuard(
            Function<String, Authentication> check,
            BiPredicate<Authentication, HttpServletRequest> access,
            Problems problems) {
        this.check = check;
        this.access = access;
        this.problems = problems;
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain rest)
            throws IOException, ServletException {
        if (request.getDispatcherType() == DispatcherType.ASYNC) {
            // The end of a stream, which was checked when it began.
            rest.doFilter(request, response);
            return;
        }
        Authentication caller;
        try {
            caller = admit(request);
        } catch (ApiException refusal) {
            if (refusal.code() == ErrorCode.UNAUTHENTICATED) {
                response.setHeader(HttpHeaders.WWW_AUTHENTICATE, BEARER.strip());
            }
            problems.write(response, refusal);
            return;
        }
        // Spring Security clears it when the request leaves the chain.
        SecurityContextHolder.setContext(new SecurityContextImpl(caller));
        rest.doFilter(madeBy(caller, request), response);
    }

    private Authentication admit(HttpServletRequest request) {
        String header = request.getHeader(HttpHeaders.AUTHORIZATION);
        if (!StringUtils.startsWithIgnoreCase(header, BEARER) || header.length() == BEARER.length()) {
            throw new ApiException(
                    ErrorCode.UNAUTHENTICATED,
                    "This call needs a token. Send it in the header 'Authorization: Bearer TOKEN'.");
        }
        Authentication caller = holderOf(header.substring(BEARER.length()));
        if (!access.test(caller, request)) {
            throw new ApiException(ErrorCode.FORBIDDEN, "You are not allowed to do this.");
        }
        return caller;
    }

    private Authentication holderOf(String token) {
        try {
            return check.apply(token);
        } catch (AuthenticationException failure) {
            if (failure.getCause() instanceof ApiException noKeys) {
                // The token may well be good, so its holder must not be told to throw it away.
                throw new ApiException(ErrorCode.UNAVAILABLE, "The token cannot be checked. " + noKeys.detail());
            }
            throw new ApiException(ErrorCode.UNAUTHENTICATED, String.valueOf(failure.getMessage()));
        }
    }

    private static HttpServletRequest madeBy(Principal caller, HttpServletRequest request) {
        return new HttpServletRequestWrapper(request) {
            @Override
            public Principal getUserPrincipal() {
                return caller;
            }
        };
    }
}
