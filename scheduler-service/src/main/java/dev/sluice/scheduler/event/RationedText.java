package dev.sluice.scheduler.event;

/** Text that can be read only so often, which keeps one wait's regular expression from holding up all the others. */
final class RationedText implements CharSequence {
    private static final int READS = 20_000_000;

    static final class UsedUp extends RuntimeException {}

    private final String text;
    private int left = READS;

    RationedText(String text) {
        this.text = text;
    }

    @Override
    public char charAt(int index) {
        if (--left < 0) {
            throw new UsedUp();
        }
        return text.charAt(index);
    }

    @Override
    public int length() {
        return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return text.substring(start, end);
    }

    @Override
    public String toString() {
        return text;
    }
}
