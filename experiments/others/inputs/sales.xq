(: Builds a document of sales, then groups, joins, sorts and tokenises it. :)
declare variable $count as xs:integer external;
declare variable $sales := <sales>{
  for $i in 1 to $count
  return <sale id="{$i}" shop="s{$i * 7919 mod 61}" amount="{$i * 104729 mod 997}">
    <note>{string-join(for $k in 1 to 4 return format-integer($i * $k mod 89, 'w'), ' ')}</note>
  </sale>
}</sales>;

<report>{
  for $sale in $sales/sale
  group by $shop := string($sale/@shop)
  let $total := sum($sale/@amount)
  order by $total descending, $shop
  return <shop name="{$shop}" total="{$total}"
               words="{count(distinct-values($sale/note ! tokenize(., '[ -]+')))}"
               above="{count($sales/sale[@amount > $total div count($sale)])}"/>
}</report>
