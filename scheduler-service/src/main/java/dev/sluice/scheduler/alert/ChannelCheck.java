package dev.sluice.scheduler.alert;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.contracts.alert.ChannelRequest;
import dev.sluice.contracts.alert.ChannelType;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.alert.send.Hook;
import dev.sluice.scheduler.alert.send.Mailer;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Refuses a channel that could never work. No refusal repeats a URL or a secret. */
final class ChannelCheck {
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}._-]{0,63}");

    private ChannelCheck() {}

    static String name(String name) {
        refuseUnless(
                NAME.matcher(name).matches(),
                "A channel's name has 1 to 64 letters, digits, '.', '_' and '-', and starts with a letter or digit.");
        return name;
    }

    static List<String> addresses(ChannelRequest request) {
        List<String> addresses = requireNonNullElse(request.addresses(), List.of());
        refuseUnless(
                addresses.isEmpty() != (request.type() == ChannelType.MAIL),
                "A MAIL channel needs 'addresses', and no other type takes them.");
        return addresses.stream()
                .map(address -> address(Recipient.mail(address)))
                .distinct()
                .toList();
    }

    static String address(Recipient recipient) {
        refuseUnless(
                Mailer.isAddress(recipient.address()),
                "'%s' is not a mail address. Give each one by itself, like ops@example.org."
                        .formatted(StringUtils.abbreviate(recipient.address(), 100)));
        return recipient.address();
    }

    /** Null for a list of addresses. */
    static @Nullable Hook hook(ChannelRequest request) {
        String url = StringUtils.stripToEmpty(request.url());
        String secret = StringUtils.stripToEmpty(request.secret());
        ChannelType type = request.type();
        if (type == ChannelType.MAIL) {
            refuseUnless(url.isEmpty() && secret.isEmpty(), "A MAIL channel takes no 'url' and no 'secret'.");
            return null;
        }
        refuseUnless(
                Hook.isWebUrl(url),
                "A %s channel needs a 'url' that starts with https:// or http://, with no user name, # or space in it."
                        .formatted(type));
        refuseUnless(
                type != ChannelType.WEBHOOK || secret.length() >= Hook.SHORTEST_SECRET,
                "A WEBHOOK channel needs a 'secret' of at least %d characters, such as the output of 'openssl rand -hex 32'."
                        .formatted(Hook.SHORTEST_SECRET));
        refuseUnless(
                type != ChannelType.SLACK || secret.isEmpty(),
                "A SLACK channel takes no 'secret': its URL is the credential.");
        return new Hook(url, secret);
    }

    private static void refuseUnless(boolean fine, String rule) {
        if (!fine) {
            throw new ApiException(ErrorCode.INVALID_REQUEST, rule);
        }
    }
}
