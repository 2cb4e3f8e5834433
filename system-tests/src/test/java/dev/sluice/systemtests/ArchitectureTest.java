package dev.sluice.systemtests;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.sluice.platform.access.Anonymous;
import dev.sluice.platform.access.LoggedIn;
import dev.sluice.platform.access.Needs;
import dev.sluice.platform.security.AttemptTokens;
import dev.sluice.platform.trust.CalledBy;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Clock;
import java.time.InstantSource;
import java.util.List;
import java.util.Random;
import java.util.Timer;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.RequestMapping;

class ArchitectureTest {
    private static final List<String> SERVICES = List.of("gateway", "project", "scheduler", "executor", "log");
    private static final String[] DECIDERS = modules("flow.engine", "flow.admission", "flow.timetable", "flow.wait");
    private static final JavaClasses SLUICE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.sluice");

    @ParameterizedTest
    @FieldSource("SERVICES")
    void noServiceDependsOnAnother(String service) {
        String[] others =
                SERVICES.stream().filter(other -> !other.equals(service)).toArray(String[]::new);

        forbid(modules(service), modules(others));
    }

    @ParameterizedTest
    @FieldSource("SERVICES")
    void noServiceKnowsHowItIsDeployed(String service) {
        forbid(modules(service), modules("embedded", "standalone", "cli"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"flow", "jobs", "contracts"})
    void plainJavaStaysFreeOfSpring(String module) {
        forbid(modules(module), "org.springframework..", "jakarta..", "org.apache.kafka..", "dev.sluice.platform..");
    }

    @Test
    void theExecutorHasNoDatabase() {
        forbid(
                modules("executor"),
                "java.sql..",
                "javax.sql..",
                "jakarta.persistence..",
                "org.postgresql..",
                "org.springframework.data..",
                "org.springframework.jdbc..");
    }

    @Test
    void theDecidersDoNoInputOrOutput() {
        noClasses()
                .that()
                .resideInAnyPackage(DECIDERS)
                .should()
                .dependOnClassesThat(resideInAnyPackage(
                                "java.io..",
                                "java.nio.file..",
                                "java.nio.channels..",
                                "java.net..",
                                "java.sql..",
                                "org.slf4j..")
                        .and(not(belongToAnyOf(URI.class, URLEncoder.class))))
                .check(SLUICE);
    }

    @Test
    void theDecidersHaveNoClockThreadsOrChance() {
        noClasses()
                .that()
                .resideInAnyPackage(DECIDERS)
                .should()
                .dependOnClassesThat(belongToAnyOf(
                                System.class, Clock.class, InstantSource.class, Thread.class, Timer.class, Random.class)
                        .or(resideInAnyPackage("java.util.concurrent..")
                                .and(not(belongToAnyOf(ConcurrentHashMap.class)))))
                .orShould()
                .callMethodWhere(describe(
                        "it reads the clock",
                        call -> call.getName().equals("now")
                                && call.getTargetOwner().getPackageName().equals("java.time")))
                .check(SLUICE);
    }

    /** Without it only the service itself may call, which no test of that service alone would notice. */
    @Test
    void everyInternalRouteNamesItsCallers() {
        assertThat(routes(path -> path.startsWith("/internal/") && !path.startsWith(AttemptTokens.PATH + "/")))
                .isNotEmpty()
                .allMatch(route -> declares(route, CalledBy.class));
    }

    @Test
    void everyRouteOfTheRestApiSaysWhoMayCallIt() {
        assertThat(routes(path -> path.startsWith("/api/")))
                .isNotEmpty()
                .allMatch(
                        route -> declares(route, Needs.class)
                                || declares(route, LoggedIn.class)
                                || declares(route, Anonymous.class),
                        "has @Needs, @LoggedIn or @Anonymous");
    }

    @Test
    void featuresDependOnEachOtherInOneDirectionOnly() {
        slices().matching("dev.sluice.(*).(*)..").should().beFreeOfCycles().check(SLUICE);
    }

    private static List<Method> routes(Predicate<String> path) {
        return SLUICE.stream()
                .filter(type -> type.isMetaAnnotatedWith(Controller.class))
                .flatMap(type -> Stream.of(type.reflect().getDeclaredMethods()))
                .filter(method -> AnnotatedElementUtils.hasAnnotation(method, RequestMapping.class))
                .filter(method -> Stream.concat(pathsOf(method), pathsOf(method.getDeclaringClass()))
                        .anyMatch(path))
                .toList();
    }

    private static boolean declares(Method route, Class<? extends Annotation> annotation) {
        return route.isAnnotationPresent(annotation)
                || route.getDeclaringClass().isAnnotationPresent(annotation);
    }

    private static Stream<String> pathsOf(AnnotatedElement handler) {
        RequestMapping mapping = AnnotatedElementUtils.findMergedAnnotation(handler, RequestMapping.class);
        return mapping == null ? Stream.empty() : Stream.of(mapping.path());
    }

    private static void forbid(String[] packages, String... forbidden) {
        noClasses()
                .that()
                .resideInAnyPackage(packages)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(forbidden)
                .check(SLUICE);
    }

    private static String[] modules(String... names) {
        return Stream.of(names).map(name -> "dev.sluice." + name + "..").toArray(String[]::new);
    }
}
