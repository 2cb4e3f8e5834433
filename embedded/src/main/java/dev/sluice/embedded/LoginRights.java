package dev.sluice.embedded;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.Collectors;
import org.apache.kafka.common.Endpoint;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.errors.SecurityDisabledException;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.server.authorizer.AclCreateResult;
import org.apache.kafka.server.authorizer.AclDeleteResult;
import org.apache.kafka.server.authorizer.Action;
import org.apache.kafka.server.authorizer.AuthorizableRequestContext;
import org.apache.kafka.server.authorizer.AuthorizationResult;
import org.apache.kafka.server.authorizer.Authorizer;
import org.apache.kafka.server.authorizer.AuthorizerServerInfo;

/**
 * Lets the executors' login read orders and write reports and logs, the consumers' login read events, and the services'
 * login do anything. The rules are fixed, so unlike stored ACLs they hold from the broker's first moment and add
 * nothing to its start.
 */
public final class LoginRights implements Authorizer {

    private static final Map<AclOperation, Set<String>> TOPICS = Map.of(
            AclOperation.READ, Set.of("sluice.tasks"),
            AclOperation.WRITE, Set.of("sluice.reports", "sluice.logs"),
            // Whichever process comes first makes the topics.
            AclOperation.CREATE, Set.of("sluice.tasks", "sluice.reports", "sluice.logs"));

    @Override
    public List<AuthorizationResult> authorize(AuthorizableRequestContext request, List<Action> actions) {
        String user = request.principal().getName();
        return actions.stream()
                .map(action -> may(user, action) ? AuthorizationResult.ALLOWED : AuthorizationResult.DENIED)
                .toList();
    }

    private static boolean may(String user, Action action) {
        return switch (user) {
            case Broker.SERVICES -> true;
            case Broker.CONSUMERS -> consumerMay(action);
            default -> executorMay(action);
        };
    }

    /** In one of the services' groups it would be given partitions that are theirs. */
    private static boolean consumerMay(Action action) {
        String name = action.resourcePattern().name();
        boolean reads = action.operation() == AclOperation.READ || action.operation() == AclOperation.DESCRIBE;
        return switch (action.resourcePattern().resourceType()) {
            case TOPIC -> reads && name.equals("sluice.events");
            case GROUP -> reads && !name.startsWith("sluice.");
            default -> false;
        };
    }

    private static boolean executorMay(Action action) {
        return action.resourcePattern().resourceType() == ResourceType.TOPIC
                && (action.operation() == AclOperation.DESCRIBE
                        || TOPICS.getOrDefault(action.operation(), Set.of())
                                .contains(action.resourcePattern().name()));
    }

    @Override
    public Map<Endpoint, CompletableFuture<Void>> start(AuthorizerServerInfo server) {
        return server.endpoints().stream()
                .collect(Collectors.toMap(endpoint -> endpoint, endpoint -> CompletableFuture.completedFuture(null)));
    }

    @Override
    public List<CompletionStage<AclCreateResult>> createAcls(
            AuthorizableRequestContext request, List<AclBinding> bindings) {
        throw fixed();
    }

    @Override
    public List<CompletionStage<AclDeleteResult>> deleteAcls(
            AuthorizableRequestContext request, List<AclBindingFilter> filters) {
        throw fixed();
    }

    @Override
    public Iterable<AclBinding> acls(AclBindingFilter filter) {
        return List.of();
    }

    @Override
    public void configure(Map<String, ?> settings) {}

    @Override
    public void close() {}

    private static SecurityDisabledException fixed() {
        return new SecurityDisabledException("The rights of the embedded broker's logins cannot be changed.");
    }
}
