package dev.sluice.gateway.azkaban.login;

import dev.sluice.gateway.azkaban.wire.Json;
import dev.sluice.gateway.azkaban.wire.LoginMarks;
import dev.sluice.gateway.azkaban.wire.Reply;
import dev.sluice.gateway.azkaban.wire.Request;
import org.springframework.http.MediaType;

/** The replies to a request without a valid login. Each kind of request has its own, and all are HTTP 200. */
final class LoginNeeded {
    static final Reply PASSWORD_IN_URL =
            Reply.text(LoginMarks.IN_TEXT + ". Must pass username and password in request body");

    private LoginNeeded() {}

    static Reply refusing(String why) {
        return Reply.text(LoginMarks.IN_TEXT + ": " + why);
    }

    static Reply inReplyTo(Request request) {
        if (request.isMultipart()) {
            return Reply.text(LoginMarks.IN_TEXT + ". Need username and password");
        }
        if (!request.isPost() && request.has("ajax")) {
            return Reply.of(MediaType.APPLICATION_JSON_VALUE, "{\n  " + LoginMarks.IN_JSON + "\n}");
        }
        if (request.isPost()
                && request.header("X-Requested-With")
                        .filter("XMLHttpRequest"::equals)
                        .isPresent()) {
            return Json.statusError("Invalid Session. Need to re-login")
                    .put("action", "login")
                    .compact();
        }
        return LoginPage.saying("Enter username and password", request);
    }
}
