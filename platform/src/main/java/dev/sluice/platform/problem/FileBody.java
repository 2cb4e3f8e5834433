package dev.sluice.platform.problem;

import dev.sluice.contracts.api.ErrorCode;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.util.StringUtils;

/** For the routes whose body is a file. */
public final class FileBody {

    private FileBody() {}

    /** @param file such as "zip" */
    public static void refuseForm(HttpServletRequest request, String file) {
        if (StringUtils.startsWithIgnoreCase(request.getContentType(), "multipart/")) {
            throw new ApiException(
                    ErrorCode.INVALID_REQUEST,
                    "The body must be the %s itself, not a form. With curl, use --data-binary @FILE instead of -F."
                            .formatted(file));
        }
    }
}
