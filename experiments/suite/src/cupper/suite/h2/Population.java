package cupper.suite.h2;

import cupper.suite.inputs.Dice;
import cupper.suite.inputs.Prose;
import java.math.BigDecimal;
import java.sql.SQLException;

/** The rows with which the database starts. Districts are per warehouse, and customers per district. */
record Population(int items, int districts, int customers) {
    private static final Prose PROSE = new Prose(500);

    /** Three customers of a district share each surname, so that a search by name has to choose. */
    static String surname(int customer) {
        return "Family " + customer / 3;
    }

    void loadItems(Session session) throws SQLException {
        Dice dice = new Dice(-1);
        for (int i = 0; i < items; i++) {
            session.update("INSERT INTO item VALUES (?, ?, ?)", i, PROSE.phrase(dice, 3),
                           BigDecimal.valueOf(dice.between(100, 10000), 2));
        }
        session.commit();
    }

    void loadWarehouse(Session session, int w, Dice dice) throws SQLException {
        session.update("INSERT INTO warehouse VALUES (?, ?, ?, 0)", w, PROSE.name(dice), rate(dice));
        for (int i = 0; i < items; i++) {
            session.update("INSERT INTO stock VALUES (?, ?, ?, 0, ?)", w, i, dice.between(10, 100),
                           PROSE.phrase(dice, 5));
        }
        for (int d = 0; d < districts; d++) {
            session.update("INSERT INTO district VALUES (?, ?, 0, 0)", w, d);
            for (int c = 0; c < customers; c++) {
                session.update("INSERT INTO customer VALUES (?, ?, ?, ?, ?, 0, ?)", w, d, c, surname(c),
                               rate(dice), PROSE.phrase(dice, 8).repeat(6));
            }
            session.commit();
        }
    }

    private static BigDecimal rate(Dice dice) {
        return BigDecimal.valueOf(dice.below(2000), 4);
    }
}
