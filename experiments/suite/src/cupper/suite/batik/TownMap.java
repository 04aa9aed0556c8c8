package cupper.suite.batik;

import cupper.suite.inputs.Dice;

/** Generates the SVG map of a town. It has no text, because the installed fonts differ between machines. */
final class TownMap {
    private static final int BLOCK = 40;
    private static final String DEFINITIONS = """
        <style type='text/css'>
          .block > rect { stroke: #554; stroke-width: 0.5 }
          .homes rect { fill: #d9a } .shops rect { fill: #fc6 } .works rect { fill: url(#roof) }
          .block .plot { fill: #eed; stroke: none }
          .park .plot { fill: #bdb }
          .road { fill: none; stroke: #777; stroke-width: 3 }
          .trail { fill: none; stroke: #a33; stroke-dasharray: 4 2; stroke-opacity: 0.7 }
        </style>
        <defs>
          <linearGradient id='roof'>
            <stop offset='0' stop-color='#99a'/><stop offset='1' stop-color='#dde'/>
          </linearGradient>
          <g id='tree'>
            <path d='M0 0v5' stroke='#531'/><circle r='3' fill='#272' fill-opacity='0.8'/>
          </g>
        </defs>
        """;

    private final StringBuilder svg = new StringBuilder();
    private final Dice dice;

    TownMap(int seed) {
        dice = new Dice(seed);
    }

    /** Draws a square town with the given number of blocks along each side. */
    String draw(int side) {
        svg.append(
            "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' width='" +
            side * BLOCK + "' height='" + side * BLOCK + "'>" + DEFINITIONS);
        for (int i = 0; i < side * side; i++) block(i % side * BLOCK, i / side * BLOCK);
        for (int i = 0; i < side; i++) {
            route("road", i * BLOCK, side, 3);
            route("trail", i * BLOCK + BLOCK / 2, side, 25);
        }
        return svg.append("</svg>").toString();
    }

    private void block(int x, int y) {
        String use = dice.pick("homes", "homes", "shops", "works", "park");
        svg.append("<g class='block " + use + "' transform='translate(" + x + " " + y + ")'>"
                   + "<rect class='plot' x='2' y='2' width='36' height='36' rx='3'/>");
        for (int i = dice.between(3, 7); i > 0; i--) {
            String position = " x='" + dice.between(5, 28) + "' y='" + dice.between(5, 28) + "'";
            if (use.equals("park")) {
                svg.append("<use xlink:href='#tree'" + position + "/>");
            } else {
                svg.append("<rect" + position + " width='" + dice.between(4, 9) + "' height='"
                           + dice.between(4, 9) + "' transform='skewX(" + dice.between(-8, 8) + ")'/>");
            }
        }
        svg.append("</g>\n");
    }

    /** Each curve is a subpath of its own, because JDK 17 and 21 draw sharp joins with different pixels. */
    private void route(String kind, int y, int side, int bend) {
        svg.append("<path class='" + kind + "' d='");
        for (int i = 0; i < side; i++) {
            svg.append("M" + i * BLOCK + " " + y);
            svg.append("q" + BLOCK / 2 + " " + dice.between(-bend, bend) + " " + BLOCK + " 0");
        }
        svg.append("'/>\n");
    }
}
