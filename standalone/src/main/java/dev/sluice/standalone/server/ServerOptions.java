package dev.sluice.standalone.server;

import java.nio.file.Path;
import java.util.Map;

/**
 * @param demo whether to upload the example projects and run one
 * @param rotateKey whether to change the encryption key
 * @param settings for every service
 */
public record ServerOptions(
        String host, int port, Path data, boolean demo, boolean rotateKey, Map<String, String> settings) {}
