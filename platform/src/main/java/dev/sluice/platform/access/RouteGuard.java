package dev.sluice.platform.access;

import dev.sluice.contracts.access.InProject;
import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.platform.audit.AuditTrail;
import dev.sluice.platform.audit.AuditedCall;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.security.Caller;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.commons.lang3.EnumUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.http.HttpInputMessage;
import org.springframework.http.HttpStatus;
import org.springframework.http.converter.HttpMessageConverter;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.servlet.mvc.method.annotation.RequestBodyAdviceAdapter;

/** Stands before every controller under {@code /api}: checks what the route declares, and has the call audited. */
@ControllerAdvice
final class RouteGuard extends RequestBodyAdviceAdapter implements HandlerInterceptor {

    private static final String AWAITING_BODY = RouteGuard.class.getName();
    private static final Set<String> READS = Set.of("GET", "HEAD", "OPTIONS");

    /** A check that needs the project's name from the body. */
    private record Pending(Consumer<String> check) {}

    private final AccessCheck check;
    private final AuditTrail trail;
    private final Map<Method, Demand> demands = new ConcurrentHashMap<>();

    RouteGuard(AccessCheck check, AuditTrail trail) {
        this.check = check;
        this.trail = trail;
    }

    /** The gateway's routes to other services are no controllers, and are checked where they end. */
    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        if (handler instanceof HandlerMethod route && request.getDispatcherType() != DispatcherType.ASYNC) {
            Demand demand = demands.computeIfAbsent(route.getMethod(), Demand::of);
            if (demand.login()) {
                boolean changes =
                        !READS.contains(request.getMethod()) && !route.hasMethodAnnotation(ChangesNothing.class);
                AuditedCall.begin(request, Caller.name(), route.getMethod().getName(), changes);
                admit(request, demand, changes);
            }
        }
        return true;
    }

    private void admit(HttpServletRequest request, Demand demand, boolean changes) {
        List<Permission> anyOf = demand.anyOf();
        if (anyOf.isEmpty()) {
            return;
        }
        Permission also = EnumUtils.getEnum(Permission.class, request.getHeader(Needs.ALSO));
        var demanded = also == null ? List.of(anyOf) : List.of(List.of(also), anyOf);
        // A change is looked up all the same, because its audit entry names the project.
        if (!changes && Caller.identity().hasGlobally(Permission.ADMIN)) {
            return;
        }
        Consumer<String> inProject = key -> demanded.forEach(each -> check.require(each, demand.on(), key));
        switch (demand.on()) {
            case SERVER -> demanded.forEach(check::requireGlobally);
            case ANYWHERE -> check.requireAnywhere(anyOf);
            case RUN, SCHEDULE, BACKFILL -> inProject.accept(numberIn(request));
            case PROJECT, NEW_PROJECT, LIST -> {
                String inPath = pathVariable(request, "project");
                if (inPath != null) {
                    inProject.accept(inPath);
                } else if (demand.inBody()) {
                    request.setAttribute(AWAITING_BODY, new Pending(inProject));
                } else if (request.getParameter("project") != null) {
                    // Joined, as Spring joins a parameter that is repeated.
                    inProject.accept(String.join(",", request.getParameterValues("project")));
                } else if (demand.on() != On.LIST) {
                    demanded.forEach(check::requireGlobally);
                }
            }
        }
    }

    @Override
    public boolean supports(MethodParameter parameter, Type type, Class<? extends HttpMessageConverter<?>> converter) {
        return InProject.class.isAssignableFrom(parameter.getParameterType());
    }

    @Override
    public Object afterBodyRead(
            Object body,
            HttpInputMessage message,
            MethodParameter parameter,
            Type type,
            Class<? extends HttpMessageConverter<?>> converter) {
        Object awaiting = RequestContextHolder.currentRequestAttributes()
                .getAttribute(AWAITING_BODY, RequestAttributes.SCOPE_REQUEST);
        if (awaiting instanceof Pending pending && body instanceof InProject named) {
            pending.check().accept(named.project());
        }
        return body;
    }

    private static String numberIn(HttpServletRequest request) {
        String id = pathVariable(request, "id");
        try {
            return String.valueOf(Long.parseLong(Objects.toString(id)));
        } catch (NumberFormatException e) {
            throw new ApiException(
                    ErrorCode.INVALID_REQUEST, "'id' must be a whole number within range, not '%s'.".formatted(id));
        }
    }

    private static @Nullable String pathVariable(HttpServletRequest request, String name) {
        return request.getAttribute(HandlerMapping.URI_TEMPLATE_VARIABLES_ATTRIBUTE) instanceof Map<?, ?> variables
                ? (String) variables.get(name)
                : null;
    }

    /** An interceptor of its own, because one that refuses a call is not told of its end. */
    HandlerInterceptor auditor() {
        return new HandlerInterceptor() {
            @Override
            public void afterCompletion(
                    HttpServletRequest request,
                    HttpServletResponse response,
                    Object handler,
                    @Nullable Exception failure) {
                int status = failure == null ? response.getStatus() : HttpStatus.INTERNAL_SERVER_ERROR.value();
                AuditedCall.current().ifPresent(call -> call.end(status, trail));
            }
        };
    }
}
