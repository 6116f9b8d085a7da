// The tokens of the scene language. A file is read as bytes, so comments and strings may be in any encoding.
// interpreter/syntax/scanner.cpp is a much faster equivalent, and a test holds the two equal.
lexer grammar SdlLexer;

// Directives. Blanks and comments may follow the '#', and three directives can do without it.
// So can #version, before a number; the scanner looks ahead for that.
BREAK      : HASH 'break' ;
CASE       : HASH 'case' ;
DEBUG      : HASH 'debug' ;
DECLARE    : HASH? 'declare' ;
DEFAULT    : HASH? 'default' ;
ELSE       : HASH 'else' ;
ELSEIF     : HASH 'elseif' ;
END        : HASH 'end' ;
ERROR      : HASH 'error' ;
FCLOSE     : HASH 'fclose' ;
FOPEN      : HASH 'fopen' ;
FOR        : HASH 'for' ;
IF         : HASH 'if' ;
IFDEF      : HASH 'ifdef' ;
IFNDEF     : HASH 'ifndef' ;
INCLUDE    : HASH? 'include' ;
LOCAL      : HASH 'local' ;
MACRO      : HASH 'macro' ;
RANGE      : HASH 'range' ;
READ       : HASH 'read' ;
RENDER     : HASH 'render' ;
STATISTICS : HASH 'statistics' ;
SWITCH     : HASH 'switch' ;
UNDEF      : HASH 'undef' ;
VERSION    : HASH 'version' ;
WARNING    : HASH 'warning' ;
WHILE      : HASH 'while' ;
WRITE      : HASH 'write' ;

// An identifier, or one of the keywords listed in interpreter/syntax/keywords.h. A '#' before it means nothing.
WORD : HASH? [a-zA-Z_] [a-zA-Z_0-9]* ;

NUMBER : (DIGIT+ ('.' DIGIT*)? | '.' DIGIT+) ([eE] [+-]? DIGIT+)? ;

// A string may span lines.
STRING : '"' ('\\' . | ~["\\])* '"' ;

LEFT_BRACE    : '{' ;
RIGHT_BRACE   : '}' ;
LEFT_PAREN    : '(' ;
RIGHT_PAREN   : ')' ;
LEFT_BRACKET  : '[' ;
RIGHT_BRACKET : ']' ;
COMMA         : ',' ;
SEMICOLON     : ';' ;
DOT           : '.' ;
QUESTION      : '?' ;
COLON         : ':' ;
PLUS          : '+' ;
MINUS         : '-' ;
STAR          : '*' ;
SLASH         : '/' ;
NOT           : '!' ;
AND           : '&' ;
OR            : '|' ;
EQUAL         : '=' ;
NOT_EQUAL     : '!=' ;
LESS          : '<' ;
LESS_EQUAL    : '<=' ;
GREATER       : '>' ;
GREATER_EQUAL : '>=' ;

SPACE      : GAP+ -> skip ;
STRAY_HASH : '#' -> skip ;

// These are errors only where they are run: 1.2.3, a character outside ASCII, any other character.
INVALID : NUMBER '.' [0-9.]* | [\u0080-\u00ff]+ | . ;

fragment HASH          : '#' GAP* ;
fragment DIGIT         : [0-9] ;
fragment GAP           : BLANK | LINE_COMMENT | BLOCK_COMMENT ;
fragment BLANK         : [ \t\n\u000b\f\r\u0000\u001a] ;
fragment LINE_COMMENT  : '//' ~[\r\n]* ([\r\n] | EOF) ;
// Block comments nest.
fragment BLOCK_COMMENT : '/*' ('/'* BLOCK_COMMENT | ('/'* | '*'*) ~[/*])* '*'+ '/' ;
