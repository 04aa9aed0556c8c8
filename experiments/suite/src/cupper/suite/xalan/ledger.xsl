<?xml version="1.0"?>
<!-- Turns a ledger into statements by region and customer, and a ranking of the products. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:output method="xml" encoding="UTF-8" indent="yes"/>
  <xsl:key name="customers" match="customer" use="@region"/>
  <xsl:key name="orders" match="order" use="@customer"/>
  <xsl:key name="product" match="product" use="@id"/>
  <xsl:key name="sales" match="line" use="@product"/>

  <xsl:template match="/ledger">
    <report>
      <xsl:for-each select="customer[count(. | key('customers', @region)[1]) = 1]">
        <region name="{@region}">
          <xsl:apply-templates select="key('customers', @region)">
            <xsl:sort select="substring-after(., ' ')"/>
          </xsl:apply-templates>
        </region>
      </xsl:for-each>
      <xsl:for-each select="product[key('sales', @id)]">
        <xsl:sort select="sum(key('sales', @id)/@quantity)" data-type="number" order="descending"/>
        <product rank="{position()}" orders="{count(key('sales', @id)/..)}"><xsl:value-of select="."/></product>
      </xsl:for-each>
    </report>
  </xsl:template>

  <xsl:template match="customer">
    <statement for="{substring-after(., ' ')}, {substring(., 1, 1)}.">
      <xsl:apply-templates select="key('orders', @id)">
        <xsl:sort select="substring-before(substring(@date, 6), '-')" data-type="number"/>
      </xsl:apply-templates>
    </statement>
  </xsl:template>

  <xsl:template match="order">
    <xsl:variable name="cents">
      <xsl:call-template name="total"><xsl:with-param name="lines" select="line"/></xsl:call-template>
    </xsl:variable>
    <invoice total="{format-number($cents div 100, '#,##0.00')}">
      <xsl:copy-of select="@id | @date"/>
      <xsl:for-each select="line">
        <item><xsl:value-of select="concat(@quantity, ' x ', key('product', @product))"/></item>
      </xsl:for-each>
    </invoice>
  </xsl:template>

  <!-- XSLT 1.0 can sum only nodes, so a sum of products takes recursion. -->
  <xsl:template name="total">
    <xsl:param name="lines"/>
    <xsl:param name="sum" select="0"/>
    <xsl:choose>
      <xsl:when test="$lines">
        <xsl:call-template name="total">
          <xsl:with-param name="lines" select="$lines[position() > 1]"/>
          <xsl:with-param name="sum" select="$sum + $lines[1]/@quantity * $lines[1]/@cents"/>
        </xsl:call-template>
      </xsl:when>
      <xsl:otherwise><xsl:value-of select="$sum"/></xsl:otherwise>
    </xsl:choose>
  </xsl:template>
</xsl:stylesheet>
