package dev.sluice.flow.admission;

/** Something that a job needs and that the installation lacks, so that no amount of waiting helps. */
public record Shortage(String what, String fix) {

    String reason() {
        return what + ". Fix: " + fix;
    }
}
