package dev.sluice.platform.trust;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.platform.client.Service;
import dev.sluice.platform.openapi.OpenApiConfiguration;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.security.Caller;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;

/** Enforces {@link CalledBy}, once the token is known to be a service's. */
record CallerCheck(String self) implements HandlerInterceptor {

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        if (request.getDispatcherType() == DispatcherType.REQUEST && handler instanceof HandlerMethod route) {
            String caller = Caller.name();
            if (!caller.equals(self)
                    && callersOf(request, route).stream().map(Service::signsAs).noneMatch(caller::equals)) {
                throw new ApiException(
                        ErrorCode.FORBIDDEN,
                        "%s is not among the services that may call this route.".formatted(caller));
            }
        }
        return true;
    }

    private static List<Service> callersOf(HttpServletRequest request, HandlerMethod route) {
        if (request.getRequestURI().equals(OpenApiConfiguration.PATH)) {
            return List.of(Service.GATEWAY);
        }
        CalledBy declared = route.hasMethodAnnotation(CalledBy.class)
                ? route.getMethodAnnotation(CalledBy.class)
                : route.getBeanType().getAnnotation(CalledBy.class);
        return declared == null ? List.of() : List.of(declared.value());
    }
}
