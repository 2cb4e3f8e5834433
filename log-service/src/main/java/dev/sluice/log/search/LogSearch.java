package dev.sluice.log.search;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.api.Page;
import dev.sluice.contracts.log.LogMatch;
import dev.sluice.contracts.log.LoggedAttempt;
import dev.sluice.log.store.LogState;
import dev.sluice.log.store.LogStore;
import dev.sluice.platform.problem.ApiException;
import java.util.ArrayList;
import java.util.List;

/** One call's share of a search. */
final class LogSearch {
    private static final int PIECE = 1 << 20;

    private final LogStore store;
    private final LineSearch search;
    private final int limit;
    private final List<LogMatch> matches = new ArrayList<>();
    private long bytesLeft;

    LogSearch(LogStore store, String text, int limit, long mostBytes) {
        this.store = store;
        this.search = new LineSearch(text);
        this.limit = limit;
        this.bytesLeft = mostBytes;
    }

    Page<LogMatch> through(Page<LoggedAttempt> logs, SearchCursor start) {
        List<LogState> states =
                store.states(logs.items().stream().map(LoggedAttempt::task).toList());
        for (int i = 0; i < states.size(); i++) {
            LoggedAttempt log = logs.items().get(i);
            long length = states.get(i).presence() == LogState.Presence.STORED
                    ? states.get(i).length()
                    : 0;
            for (long offset = start.offsetIn(log); offset < length; offset = searchPiece(log, offset, length)) {
                if (matches.size() == limit || bytesLeft <= 0) {
                    return new Page<>(matches, new SearchCursor(log.cursor(), offset).toString());
                }
            }
        }
        return new Page<>(matches, logs.next() == null ? null : new SearchCursor(logs.next(), 0).toString());
    }

    /** @return where the next piece starts */
    private long searchPiece(LoggedAttempt log, long offset, long length) {
        long end = Math.min(length, offset + PIECE);
        byte[] piece;
        try {
            piece = store.read(log.task(), offset, end);
        } catch (ApiException e) {
            if (e.code() == ErrorCode.LOG_EXPIRED) {
                return length;
            }
            throw e;
        }
        bytesLeft -= piece.length;
        LineSearch.Found found = search.in(piece, end == length, limit - matches.size());
        found.lines()
                .forEach(line -> matches.add(new LogMatch(
                        log.run(), log.flow(), log.job(), log.attempt(), offset + line.start(), line.excerpt())));
        return offset + found.used();
    }
}
