<?xml version="1.0"?>
<!-- Publishes a book as HTML with contents, numbering, cross-references, footnotes and an index. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:output method="html" encoding="UTF-8"/>
  <xsl:key name="section" match="section" use="@id"/>
  <xsl:key name="term" match="term" use="."/>

  <xsl:template match="/book">
    <html>
      <head><title><xsl:value-of select="title"/></title></head>
      <body>
        <ol class="contents"><xsl:apply-templates select="chapter" mode="contents"/></ol>
        <xsl:apply-templates select="chapter"/>
        <xsl:call-template name="index"/>
      </body>
    </html>
  </xsl:template>

  <xsl:template match="chapter | section" mode="label">
    <xsl:number level="multiple" count="chapter | section" format="1.1 "/>
    <xsl:value-of select="title"/>
  </xsl:template>

  <xsl:template match="chapter | section" mode="link">
    <a href="#{@id}"><xsl:apply-templates select="." mode="label"/></a>
  </xsl:template>

  <xsl:template match="chapter | section" mode="contents">
    <li>
      <xsl:apply-templates select="." mode="link"/>
      <xsl:if test="section"><ol><xsl:apply-templates select="section" mode="contents"/></ol></xsl:if>
    </li>
  </xsl:template>

  <xsl:template match="chapter | section">
    <div class="{local-name()}" id="{@id}">
      <xsl:element name="h{count(ancestor::*)}"><xsl:apply-templates select="." mode="label"/></xsl:element>
      <xsl:apply-templates select="*[not(self::title)]"/>
      <xsl:apply-templates select="self::chapter//footnote" mode="foot"/>
    </div>
  </xsl:template>

  <xsl:template match="para[1]"><p class="lead"><xsl:apply-templates/></p></xsl:template>
  <xsl:template match="para"><p><xsl:apply-templates/></p></xsl:template>
  <xsl:template match="emphasis"><em><xsl:apply-templates/></em></xsl:template>
  <xsl:template match="term"><dfn><xsl:apply-templates/></dfn></xsl:template>
  <xsl:template match="list"><ul><xsl:apply-templates/></ul></xsl:template>
  <xsl:template match="item"><li><xsl:value-of select="normalize-space()"/></li></xsl:template>
  <xsl:template match="xref"><xsl:apply-templates select="key('section', @to)" mode="link"/></xsl:template>

  <xsl:template match="footnote">
    <sup><xsl:number level="any" from="chapter" format="i"/></sup>
  </xsl:template>

  <xsl:template match="footnote" mode="foot">
    <p class="note"><xsl:number value="position()" format="i. "/><xsl:apply-templates/></p>
  </xsl:template>

  <xsl:template match="table">
    <table>
      <caption><xsl:value-of select="title"/></caption>
      <xsl:for-each select="row">
        <tr>
          <xsl:if test="position() mod 2 = 0"><xsl:attribute name="class">even</xsl:attribute></xsl:if>
          <xsl:for-each select="cell"><td><xsl:apply-templates/></td></xsl:for-each>
        </tr>
      </xsl:for-each>
      <tr><th>Total</th><td><xsl:value-of select="sum(row/cell[2])"/></td></tr>
    </table>
  </xsl:template>

  <xsl:template name="index">
    <dl>
      <xsl:for-each select="//term[generate-id() = generate-id(key('term', .)[1])]">
        <xsl:sort select="."/>
        <dt><xsl:value-of select="translate(., 'abcdefghijklmnopqrstuvwxyz', 'ABCDEFGHIJKLMNOPQRSTUVWXYZ')"/></dt>
        <dd><xsl:apply-templates select="key('term', .)/ancestor::section" mode="link"/></dd>
      </xsl:for-each>
    </dl>
  </xsl:template>
</xsl:stylesheet>
