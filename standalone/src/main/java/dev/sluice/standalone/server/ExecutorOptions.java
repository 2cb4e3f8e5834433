package dev.sluice.standalone.server;

import java.nio.file.Path;
import java.util.Map;

/**
 * @param plainHttp whether secrets may come from another machine without TLS
 * @param settings these come before the data folder's file, and that before the join file
 */
public record ExecutorOptions(Path joinFile, Path data, boolean plainHttp, Map<String, String> settings) {}
