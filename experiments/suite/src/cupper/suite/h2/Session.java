package cupper.suite.h2;

import cupper.suite.harness.Digest;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.h2.Driver;

/** A connection that prepares each statement once. The database lives while any session is open. */
final class Session implements AutoCloseable {
    /** The time-out is an hour, since a slow VM must not turn waiting for a lock into a failure. */
    private static final String URL = "jdbc:h2:mem:suite;DB_CLOSE_ON_EXIT=FALSE;LOCK_TIMEOUT=3600000";

    private final Connection connection;
    private final Map<String, PreparedStatement> statements = new HashMap<>();

    Session() throws SQLException {
        connection = new Driver().connect(URL, new Properties());
        connection.setAutoCommit(false);
    }

    void update(String sql, Object... parameters) throws SQLException {
        bind(sql, parameters).executeUpdate();
    }

    List<Object[]> rows(String sql, Object... parameters) throws SQLException {
        List<Object[]> rows = new ArrayList<>();
        try (ResultSet results = bind(sql, parameters).executeQuery()) {
            int columns = results.getMetaData().getColumnCount();
            while (results.next()) {
                Object[] row = new Object[columns];
                for (int i = 0; i < columns; i++) row[i] = results.getObject(i + 1);
                rows.add(row);
            }
        }
        return rows;
    }

    /** Returns the first column of the first row, or null if there is no row. */
    Object value(String sql, Object... parameters) throws SQLException {
        List<Object[]> rows = rows(sql, parameters);
        return rows.isEmpty() ? null : rows.get(0)[0];
    }

    /** Digests the whole answer to a query, which must therefore fix the order of its rows. */
    void digest(Digest digest, String sql, Object... parameters) throws SQLException {
        StringBuilder text = new StringBuilder();
        for (Object[] row : rows(sql, parameters)) {
            for (Object value : row) text.append(value).append(',');
        }
        digest.add(text.toString());
    }

    void commit() throws SQLException {
        connection.commit();
    }

    void rollback() throws SQLException {
        connection.rollback();
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }

    private PreparedStatement bind(String sql, Object[] parameters) throws SQLException {
        PreparedStatement statement = statements.get(sql);
        if (statement == null) {
            statement = connection.prepareStatement(sql);
            statements.put(sql, statement);
        }
        for (int i = 0; i < parameters.length; i++) statement.setObject(i + 1, parameters[i]);
        return statement;
    }
}
