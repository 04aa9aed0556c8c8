package cupper.suite.fop;

import cupper.suite.inputs.Dice;
import cupper.suite.inputs.Prose;

/** Generates an XSL-FO report with contents, justified text, footnotes, lists and tables. */
final class Report {
    private static final String OPENING = """
        <root xmlns='http://www.w3.org/1999/XSL/Format' font-family='Times' font-size='11pt'>
        <layout-master-set>
          <simple-page-master master-name='page' page-width='210mm' page-height='297mm' margin='20mm'>
            <region-body margin-bottom='12mm'/><region-after extent='8mm'/>
          </simple-page-master>
        </layout-master-set>
        """;
    private static final String CHAPTER = """
        <page-sequence master-reference='page'>
        <static-content flow-name='xsl-region-after'>
          <block text-align='center'><page-number/></block>
        </static-content>
        <flow flow-name='xsl-region-body'>
        """;

    private final Prose prose = new Prose(1000);
    private final StringBuilder xml = new StringBuilder(OPENING);
    private final Dice dice;

    Report(int seed) {
        dice = new Dice(seed);
    }

    String write(int chapters, int sectionsEach) {
        for (int chapter = 0; chapter < chapters; chapter++) {
            xml.append(CHAPTER);
            if (chapter == 0) contents(chapters * sectionsEach);
            for (int i = 0; i < sectionsEach; i++) section(chapter * sectionsEach + i);
            xml.append("</flow></page-sequence>\n");
        }
        return xml.append("</root>").toString();
    }

    /** These forward references keep the first pages in memory until the last one is laid out. */
    private void contents(int sections) {
        for (int i = 0; i < sections; i++) {
            xml.append("<block text-align-last='justify'>Section " + i + "<leader leader-pattern='dots'/>"
                       + "<page-number-citation ref-id='s" + i + "'/></block>\n");
        }
    }

    private void section(int number) {
        xml.append("<block id='s" + number + "' font-family='Helvetica' font-size='15pt' font-weight='bold'"
                   + " space-before='14pt' keep-with-next='always'>" + prose.phrase(dice, 4) + "</block>\n");
        for (int i = dice.between(2, 5); i > 0; i--) paragraph();
        if (number % 2 == 0) table();
        else list();
    }

    private void paragraph() {
        xml.append("<block text-align='justify' space-before='6pt'>" + prose.sentences(dice, 3)
                   + "<inline font-style='italic'>" + prose.sentences(dice, 1) + "</inline>");
        if (dice.percent(20)) {
            xml.append("<footnote><inline>*</inline><footnote-body><block font-size='8pt'>"
                       + prose.sentences(dice, 1) + "</block></footnote-body></footnote>");
        }
        xml.append(prose.sentences(dice, 2) + "</block>\n");
    }

    private void list() {
        xml.append("<list-block space-before='6pt'>");
        for (int i = 1; i <= 4; i++) {
            xml.append("<list-item><list-item-label end-indent='label-end()'><block>" + i + ".</block>"
                       + "</list-item-label><list-item-body start-indent='body-start()'><block>"
                       + prose.sentences(dice, 1) + "</block></list-item-body></list-item>");
        }
        xml.append("</list-block>\n");
    }

    private void table() {
        xml.append("<table table-layout='fixed' width='100%' space-before='6pt'><table-body>");
        for (int row = dice.between(3, 8); row > 0; row--) {
            xml.append("<table-row>");
            for (String cell :
                 new String[] {prose.name(dice), prose.phrase(dice, 6), "" + dice.below(9999)}) {
                xml.append("<table-cell border='0.5pt solid gray' padding='2pt'><block>" + cell
                           + "</block></table-cell>");
            }
            xml.append("</table-row>");
        }
        xml.append("</table-body></table>\n");
    }
}
