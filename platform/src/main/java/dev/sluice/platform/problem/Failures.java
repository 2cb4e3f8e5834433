package dev.sluice.platform.problem;

import dev.sluice.contracts.api.ErrorCode;
import java.io.IOException;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.TypeMismatchException;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.validation.BindException;
import org.springframework.validation.FieldError;
import org.springframework.web.ErrorResponse;
import org.springframework.web.client.RestClientException;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;
import org.springframework.web.multipart.MultipartException;
import org.springframework.web.servlet.NoHandlerFoundException;
import org.springframework.web.servlet.resource.NoResourceFoundException;

/** Says what an exception means to the caller. */
public final class Failures {
    private static final Logger log = LoggerFactory.getLogger(Failures.class);

    /** SQL states: no connection, too many connections, and a server that is starting or stopping. */
    private static final List<String> DATABASE_AWAY = List.of("08", "53300", "57P");

    /** Classes of SQL state that blame the data: cardinality, value, constraint, size, and a function's own check. */
    private static final List<String> BAD_DATA = List.of("21", "22", "23", "54", "P0");

    private Failures() {}

    /** Whether the fault lies with a database or another service, so that the very same work may succeed later. */
    public static boolean isOutage(Throwable failure) {
        SQLException sql = ExceptionUtils.throwableOfType(failure, SQLException.class);
        if (sql != null) {
            return sql.getSQLState() == null || BAD_DATA.stream().noneMatch(sql.getSQLState()::startsWith);
        }
        ApiException refusal = ExceptionUtils.throwableOfType(failure, ApiException.class);
        return refusal != null && refusal.code() == ErrorCode.UNAVAILABLE;
    }

    /** An exception that nobody foresaw is logged, and the caller learns nothing of its insides. */
    public static ApiException explain(Exception failure) {
        ApiException refusal = ExceptionUtils.throwableOfType(failure, ApiException.class);
        if (refusal != null) {
            return refusal;
        }
        if (failure instanceof NoResourceFoundException || failure instanceof NoHandlerFoundException) {
            return new ApiException(ErrorCode.NOT_FOUND, "There is nothing at this path.");
        }
        // Such as a list's filter, whose parameters are bound to one record.
        if (failure instanceof BindException unbound) {
            FieldError field = unbound.getFieldError();
            if (field != null && field.contains(TypeMismatchException.class)) {
                return new ApiException(
                        ErrorCode.INVALID_REQUEST,
                        mismatch(field.getField(), field.unwrap(TypeMismatchException.class)));
            }
        }
        if (failure instanceof ErrorResponse reply) {
            int status = reply.getStatusCode().value();
            String detail = Objects.requireNonNullElse(reply.getBody().getDetail(), Problems.title(status));
            return new ApiException(Problems.codeOf(status), detail);
        }
        String mistake = callersMistake(failure);
        if (mistake != null) {
            return new ApiException(ErrorCode.INVALID_REQUEST, mistake);
        }
        if (ExceptionUtils.stream(failure).anyMatch(Failures::isDatabaseAway)) {
            return new ApiException(ErrorCode.UNAVAILABLE, "The database cannot be reached. Try again shortly.");
        }
        if (failure instanceof RestClientException && ExceptionUtils.indexOfType(failure, IOException.class) >= 0) {
            return new ApiException(ErrorCode.UNAVAILABLE, "Another service broke off its reply. Try again shortly.");
        }
        log.error("A request failed", failure);
        return new ApiException(ErrorCode.INTERNAL, "The server failed to handle this request. Its log has the cause.");
    }

    private static @Nullable String callersMistake(Exception failure) {
        if (failure instanceof MethodArgumentTypeMismatchException mismatch) {
            return mismatch(mismatch.getName(), mismatch);
        }
        if (failure instanceof HttpMessageNotReadableException) {
            return "The request needs a JSON body, and it is missing or cannot be read.";
        }
        if (failure instanceof InvalidParameterException) {
            return "A parameter cannot be read. Percent-encode names and values as UTF-8.";
        }
        if (failure instanceof MultipartException) {
            return "The request needs a multipart/form-data body, and it is missing or cannot be read.";
        }
        return null;
    }

    private static String mismatch(String parameter, TypeMismatchException wrong) {
        Object given = wrong.getValue() instanceof String[] values ? String.join(",", values) : wrong.getValue();
        return "'%s' must be %s, not '%s'.".formatted(parameter, describe(wrong.getRequiredType()), given);
    }

    /** What a value of this type looks like, to follow "must be". */
    public static String describe(@Nullable Class<?> type) {
        if (type == null) {
            return "of another kind";
        }
        if (type.isEnum()) {
            return "one of " + Arrays.toString(type.getEnumConstants());
        }
        if (type.isArray() || Iterable.class.isAssignableFrom(type)) {
            return "a list of valid values";
        }
        return switch (type.getSimpleName()) {
            case "int", "Integer", "long", "Long" -> "a whole number within range";
            case "boolean", "Boolean" -> "true or false";
            case "String" -> "a string";
            case "Instant" -> "a time such as 2030-01-31T12:00:00Z";
            case "Duration" -> "a length of time such as PT90M";
            default -> "an object";
        };
    }

    /** The pool gives no SQL state when a transaction is rolled back on a connection that has broken. */
    private static boolean isDatabaseAway(Throwable cause) {
        return cause instanceof SQLTransientConnectionException
                || (cause instanceof SQLException sql
                        && (sql.getSQLState() == null
                                || DATABASE_AWAY.stream().anyMatch(sql.getSQLState()::startsWith)));
    }
}
