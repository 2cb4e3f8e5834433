package dev.sluice.contracts.user;

import java.util.List;

public record GroupView(String name, List<String> roles, List<String> members) {}
