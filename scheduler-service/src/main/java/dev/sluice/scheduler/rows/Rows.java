package dev.sluice.scheduler.rows;

import dev.sluice.flow.properties.StorableText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/**
 * Rows travel as JSON, with a record's components as the columns. That way any number of them are one parameter of one
 * prepared statement, which {@code json_populate_recordset} takes apart.
 */
@Component
public final class Rows {
    private final JdbcClient jdbc;
    private final JsonMapper json;
    private final TransactionTemplate transactions;

    Rows(JdbcClient jdbc, JsonMapper mapper, TransactionTemplate transactions) {
        this.transactions = transactions;
        this.jdbc = jdbc;
        // One character that PostgreSQL refuses would fail a whole batch, each time it was tried.
        var storableText = new SimpleModule()
                .addSerializer(String.class, new ValueSerializer<>() {
                    @Override
                    public void serialize(String text, JsonGenerator out, SerializationContext context) {
                        out.writeString(StorableText.of(text));
                    }
                })
                .addKeySerializer(String.class, new ValueSerializer<>() {
                    @Override
                    public void serialize(String text, JsonGenerator out, SerializationContext context) {
                        out.writeName(StorableText.of(text));
                    }
                });
        this.json = mapper.rebuild()
                .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
                .addModule(storableText)
                .build();
    }

    public String toJson(Object rows) {
        return json.writeValueAsString(rows);
    }

    /** @param query a {@code select}, or anything else that returns rows */
    public <T> List<T> list(Class<T> type, String query, @Nullable Object... parameters) {
        return asJson(query, parameters)
                .query((row, number) -> json.readValue(row.getBytes(1), type))
                .list();
    }

    /** As {@link #list}, but a row that cannot be read is handed over as it is, and left out. */
    public <T> List<T> listReadable(
            Class<T> type,
            BiConsumer<JsonNode, JacksonException> unreadable,
            String query,
            @Nullable Object... parameters) {
        var readable = new ArrayList<T>();
        for (byte[] row : asJson(query, parameters)
                .query((row, number) -> row.getBytes(1))
                .list()) {
            try {
                readable.add(json.readValue(row, type));
            } catch (JacksonException e) {
                unreadable.accept(json.readTree(row), e);
            }
        }
        return readable;
    }

    private JdbcClient.StatementSpec asJson(String query, @Nullable Object... parameters) {
        return jdbc.sql("with found as (" + query + ") select to_json(found) from found")
                .params(parameters);
    }

    public <T> Optional<T> find(Class<T> type, String query, @Nullable Object... parameters) {
        return list(type, query, parameters).stream().findFirst();
    }

    /** Whether the statement returns any row. */
    public boolean finds(String statement, @Nullable Object... parameters) {
        return !jdbc.sql(statement).params(parameters).query().singleColumn().isEmpty();
    }

    /** Runs a statement that returns rows, and undoes it. If this process freezes meanwhile, its locks last a second. */
    public void rehearse(String statement, @Nullable Object... parameters) {
        transactions.executeWithoutResult(transaction -> {
            transaction.setRollbackOnly();
            update("set local idle_in_transaction_session_timeout = '1s'");
            finds(statement, parameters);
        });
    }

    /** @return how many rows it changed */
    public int update(String statement, @Nullable Object... parameters) {
        return jdbc.sql(statement).params(parameters).update();
    }
}
