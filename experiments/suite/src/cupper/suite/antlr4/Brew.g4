// The part of Java 17 that the generated projects use. Declarations, casts, lambdas and generic types all
// begin like expressions, so the parser needs unbounded lookahead, as it does for the real language.
grammar Brew;

unit : 'package' name ';' importClause* (modifier* typeDeclaration)* EOF ;
importClause : 'import' name ('.' '*')? ';' ;
name : ID ('.' ID)* ;

modifier
    : '@' ID | 'public' | 'private' | 'static' | 'final' | 'sealed' | 'default' | 'synchronized'
    ;
typeDeclaration
    : ('class' | 'interface') ID typeParameters? supertypes* body
    | 'record' ID parameters supertypes? body
    | 'enum' ID '{' constant (',' constant)* (';' member*)? '}'
    ;
supertypes : ('extends' | 'implements') type (',' type)* ;
constant : ID arguments? body? ;
body : '{' member* '}' ;
member : modifier* (typeDeclaration | method | constructor | variables ';') ;
method : typeParameters? (type | 'void') ID parameters ('throws' type)? (block | ';') ;
constructor : ID parameters? block ;
parameters : '(' (type ID (',' type ID)*)? ')' ;
variables : type variable (',' variable)* ;
variable : ID ('=' expression)? ;

type : (primitive | name typeArguments?) ('[' ']')* ;
primitive : 'int' | 'long' | 'boolean' ;
typeParameters : '<' ID supertypes? (',' ID)* '>' ;
typeArguments : '<' (typeArgument (',' typeArgument)*)? '>' ;
typeArgument : type | '?' (('extends' | 'super') type)? ;

block : '{' statement* '}' ;
statement
    : block
    | 'if' '(' expression ')' statement ('else' statement)?
    | 'for' '(' type ID ':' expression ')' statement
    | 'for' '(' variables? ';' expression? ';' expression? ')' statement
    | 'while' '(' expression ')' statement
    | 'try' ('(' variables ')')? block handler* ('finally' block)?
    | choice
    | ('return' | 'throw') expression? ';'
    | variables ';'
    | expression ';'
    ;
handler : 'catch' '(' name ('|' name)* ID ')' block ;
choice : 'switch' '(' expression ')' '{' arm* '}' ;
arm : ('case' literal (',' literal)* | 'default') '->' (block | expression ';') ;

expression
    : (ID | '(' (ID (',' ID)*)? ')') '->' (block | expression)
    | operation ('?' expression ':' expression | ('=' | '+=' | '^=') expression)?
    ;
operation
    : operand
    | operation ('*' | '/' | '%') operation
    | operation ('+' | '-') operation
    | operation ('<<' | '>' '>') operation
    | operation ('<' | '>' | '<=' | '>=') operation
    | operation 'instanceof' name ID
    | operation ('==' | '!=') operation
    | operation ('&' | '^' | '|') operation
    | operation ('&&' | '||') operation
    ;
operand : ('!' | '-' | '(' primitive ')') operand | primary suffix* ;
suffix : ('.' | '::') ID | arguments | '[' expression ']' | '++' | '--' ;
primary
    : ID | literal | 'this' | 'super'
    | '(' expression ')'
    | 'new' (primitive '[' expression ']' | name typeArguments? arguments body?)
    | choice
    ;
arguments : '(' (expression (',' expression)*)? ')' ;
literal : NUMBER | STRING | CHARACTER | 'null' ;

ID : [a-zA-Z_] [a-zA-Z_0-9]* ;
NUMBER : [0-9]+ 'L'? ;
STRING : '"' ~["\n]* '"' ;
CHARACTER : '\'' . '\'' ;
COMMENT : '/*' .*? '*/' -> channel(HIDDEN) ;
SPACE : [ \n]+ -> skip ;
