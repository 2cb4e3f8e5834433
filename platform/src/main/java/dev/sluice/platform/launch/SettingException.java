package dev.sluice.platform.launch;

/** Stops start-up because of a setting. The operator sees these two sentences and no stack trace. */
public final class SettingException extends RuntimeException {
    private final String fix;

    public SettingException(String problem, String fix) {
        super(problem);
        this.fix = fix;
    }

    public String fix() {
        return fix;
    }
}
