package cupper.suite.xalan;

import cupper.suite.inputs.Dice;
import cupper.suite.inputs.Prose;

/** Generates the two kinds of XML that are met in practice: marked-up text, and records. */
final class Documents {
    private static final int SECTIONS = 4;

    private final Prose prose = new Prose(1000);
    private final Dice dice = new Dice(0);

    String book(int chapters) {
        StringBuilder xml = new StringBuilder("<book>" + title());
        for (int chapter = 0; chapter < chapters; chapter++) {
            xml.append("<chapter id='c" + chapter + "'>" + title());
            for (int section = 0; section < SECTIONS; section++) {
                xml.append("<section id='s" + (chapter * SECTIONS + section) + "'>" + title());
                for (int i = dice.between(3, 7); i > 0; i--) xml.append(block(chapters * SECTIONS));
                xml.append("</section>\n");
            }
            xml.append("</chapter>\n");
        }
        return xml.append("</book>").toString();
    }

    String ledger(int orders) {
        int customers = orders / 8;
        int products = orders / 4;
        StringBuilder xml = new StringBuilder("<ledger>");
        for (int i = 0; i < customers; i++) {
            xml.append("<customer id='" + i + "' region='" + dice.pick("north", "south", "east", "west") +
                       "'>" + prose.name(dice) + " " + prose.name(dice) + "</customer>\n");
        }
        for (int i = 0; i < products; i++) {
            xml.append("<product id='" + i + "'>" + prose.phrase(dice, 3) + "</product>\n");
        }
        for (int i = 0; i < orders; i++) {
            xml.append("<order id='" + i + "' customer='" + dice.skewed(customers) + "' date='2020-"
                       + dice.between(1, 12) + "-" + dice.between(1, 28) + "'>");
            for (int line = dice.between(1, 5); line > 0; line--) {
                xml.append("<line product='" + dice.skewed(products) + "' quantity='" + dice.between(1, 9)
                           + "' cents='" + dice.between(100, 9999) + "'/>");
            }
            xml.append("</order>\n");
        }
        return xml.append("</ledger>").toString();
    }

    private String title() {
        return "<title>" + prose.phrase(dice, dice.between(2, 5)) + "</title>";
    }

    private String block(int sections) {
        return switch (dice.below(8)) {
            case 0 -> list();
            case 1 -> table();
            default -> paragraph(sections);
        };
    }

    private String paragraph(int sections) {
        StringBuilder xml = new StringBuilder("<para>");
        for (int i = dice.between(2, 4); i > 0; i--) {
            xml.append(prose.sentences(dice, 1)).append(switch (dice.below(5)) {
                case 0 -> "<xref to='s" + dice.below(sections) + "'/> ";
                case 1 -> "<footnote>" + prose.sentences(dice, 1) + "</footnote> ";
                case 2 -> "<term>" + prose.word(dice) + "</term> ";
                default -> "<emphasis>" + prose.word(dice) + "</emphasis> ";
            });
        }
        return xml.append("</para>\n").toString();
    }

    private String list() {
        StringBuilder xml = new StringBuilder("<list>");
        for (int i = dice.between(2, 6); i > 0; i--) xml.append("<item>" + prose.phrase(dice, 6) + "</item>");
        return xml.append("</list>\n").toString();
    }

    private String table() {
        StringBuilder xml = new StringBuilder("<table>" + title());
        for (int i = dice.between(3, 8); i > 0; i--) {
            xml.append("<row><cell>" + prose.name(dice) + "</cell><cell>" + dice.below(1000) +
                       "</cell></row>");
        }
        return xml.append("</table>\n").toString();
    }
}
