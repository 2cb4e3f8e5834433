package dev.sluice.gateway.webui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.gateway.fixture.Client;
import dev.sluice.gateway.fixture.GatewayScenario;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

class UiRoutesTest extends GatewayScenario {
    private static final Client browser = anonymous.with("Accept", "text/html,application/xhtml+xml,*/*;q=0.8");

    @Test
    void everyAddressOfTheUiGivesItsPageWithAFreshNonce() {
        Client.Answer page = browser.get("/ui/projects/sales.eu");
        String nonce = StringUtils.substringBetween(page.text(), "nonce=\"", "\"");

        assertThat(page.header("Content-Type")).isEqualTo("text/html;charset=UTF-8");
        assertThat(page.header("Cache-Control")).isEqualTo("no-store");
        assertThat(page.header("Content-Security-Policy"))
                .containsOnlyOnce("script-src 'self';")
                .contains("style-src 'self' 'nonce-" + nonce + "';");
        assertThat(browser.get("/ui").text()).contains("A stand-in for the UI").doesNotContain(nonce);
    }

    @Test
    void anAssetIsCachedForGoodAndAMissingOneIsNotThePage() {
        Client.Answer script = browser.get("/ui/assets/main-1a2b.js");

        assertThat(script.header("Content-Type")).startsWith("text/javascript");
        assertThat(script.header("Cache-Control")).contains("immutable");
        assertThat(anonymous.get("/ui/assets/main-0000.js").status()).isEqualTo(404);
    }

    @Test
    void aBrowserIsSentFromAzkabansPagesIntoTheUi() {
        assertThat(browser.get("/").header("Location")).isEqualTo("/ui/");
        assertThat(browser.get("/executor", "execid=7", "job=a b").header("Location"))
                .isEqualTo("/ui/executor?execid=7&job=a+b");
    }

    @Test
    void scriptsAndCallsAreNotRedirected() {
        Client java = anonymous.with("Accept", "text/html, image/gif, image/jpeg, *; q=.2, */*; q=.2");

        assertThat(java.get("/manager", "project=sales").text()).contains("Enter username and password");
        assertThat(browser.get("/manager", "ajax=fetchprojectflows").field("error"))
                .isEqualTo("session");
    }
}
