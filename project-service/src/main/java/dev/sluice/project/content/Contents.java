package dev.sluice.project.content;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.flow.plan.ProjectPlan;
import dev.sluice.flow.project.Problem;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.project.owner.OwnedJobs;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Stores archives in chunks, each with its plan and warnings. */
@Component
public class Contents {
    /** Small enough to be an ordinary object to the garbage collector. */
    private static final int CHUNK = 256 << 10;

    private final JdbcClient sql;
    private final Packing packing;
    private final OwnedJobs ownedJobs;

    Contents(JdbcClient sql, Packing packing, OwnedJobs ownedJobs) {
        this.sql = sql;
        this.ownedJobs = ownedJobs;
        this.packing = packing;
    }

    /** Call it in the transaction that adds the version, so that a failure leaves nothing behind. */
    public Content store(Path archive, ProjectPlan plan, List<Problem> warnings) {
        long key = sql.sql("insert into content (plan, warnings) values (?, ?) returning id")
                .params(packing.pack(plan), packing.pack(warnings))
                .query(Long.class)
                .single();
        ownedJobs.index(key, plan);
        MessageDigest digest = sha256();
        long size = 0;
        try (InputStream in = Files.newInputStream(archive)) {
            for (byte[] chunk = in.readNBytes(CHUNK); chunk.length > 0; chunk = in.readNBytes(CHUNK)) {
                sql.sql("insert into archive_chunk (content_id, start, data) values (?, ?, ?)")
                        .params(key, size, chunk)
                        .update();
                digest.update(chunk);
                size += chunk.length;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Content(key, size, HexFormat.of().formatHex(digest.digest()));
    }

    /** Holds no database connection while it writes, however slow the reader is. */
    public void copyArchive(Content content, OutputStream out) throws IOException {
        long copied = 0;
        while (copied < content.size()) {
            byte[] chunk =
                    bytes("select data from archive_chunk where content_id = ? and start = ?", content.key(), copied);
            out.write(chunk);
            copied += chunk.length;
        }
    }

    /** No more than is left of the chunk in which the offset lies. */
    byte[] readArchive(Content content, long offset, int length) {
        return bytes("""
                select substring(data from (? - start + 1)::integer for ?) from archive_chunk
                where content_id = ? and start <= ? order by start desc limit 1
                """, offset, length, content.key(), offset);
    }

    public List<Problem> warnings(Content content) {
        return List.of(
                packing.unpack(bytes("select warnings from content where id = ?", content.key()), Problem[].class));
    }

    public ProjectPlan plan(Content content) {
        return packing.unpack(packedPlan(content), ProjectPlan.class);
    }

    byte[] packedPlan(Content content) {
        return bytes("select plan from content where id = ?", content.key());
    }

    public void delete(Content content) {
        sql.sql("delete from content where id = ?").param(content.key()).update();
    }

    private byte[] bytes(String query, Object... parameters) {
        return sql.sql(query)
                .params(parameters)
                .query((row, index) -> row.getBytes(1))
                .optional()
                .orElseThrow(() -> new ApiException(ErrorCode.VERSION_NOT_FOUND, "The version has just been purged."));
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM has SHA-256", e);
        }
    }
}
