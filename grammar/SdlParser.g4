// The syntax of the scene language.
//
// Directives nest, but braces need not: `#if (A) merge { #else union { #end` is a fine scene, and a macro's
// body is spliced in as tokens wherever it is called. So braces are plain items here. What each block
// (`sphere`, `finish`, ...) accepts is declared by its table in interpreter/blocks/, and checked as it runs.
//
// Every choice is made on one token. A test checks that, because speed depends on it.
parser grammar SdlParser;

options { tokenVocab = SdlLexer; }

// The tagger (interpreter/syntax/tagger.cpp) gives an ambiguous token its role, from what stands before it.
tokens {
  KEYWORD,      // a reserved word
  IDENTIFIER,   // any other word, and `local` before a key
  SIGN,         // '+' or '-' with no operand before it
  CALL,         // '(' after an operand
  INDEX,        // '[' after an operand
  KEY_DOT,      // '.' with no operand before it
  KEY_COLON,    // ':' with no operand before it
  OPTIONAL,     // `optional` before the name in a declaration
  LEFT_ANGLE,   // '<' that opens a vector
  RIGHT_ANGLE,  // '>' that closes one
  VECTOR,       // a vector of plain numbers, whole
  PLAIN_RUN,    // a run of words, literals, separators and map entries with no operator: most of an exported file
  FRAGMENT      // text that makes sense only once spliced, such as `#if (A) f(1, #else g( #end 2)`, or never runs
}

// A file is a sequence of statements. Each is parsed and lowered before the next is looked at.
statement : item | EOF ;

item
  : directive
  | expression
  | mapEntry
  | key
  | '{' | '}' | ',' | ';'
  | PLAIN_RUN
  | FRAGMENT
  ;

// [0.5 color Red]
mapEntry : '[' item* ']' ;

// Of a dictionary's entry: `.size:`, or the colon after `["any text"]`, which is read like a map's entry.
key : KEY_DOT (KEYWORD | IDENTIFIER) ':' | KEY_COLON ;

// ---- Expressions

// Operators bind when the expression runs, because a macro may supply part of it. From tightest to loosest:
//   * /      + -      < <= = != >= >      & |      ? :
// In a function's body, '&' binds tighter than '|'. Elsewhere, comparisons and logic need parentheses.
expression
  : operand (('*' | '/' | '+' | '-' | '<' | '<=' | '=' | '!=' | '>=' | '>' | '&' | '|' | '?' | ':') operand)*
  ;

// A keyword here is a built-in constant or function, or the name of a block or an item.
operand
  : (SIGN | '!')* (NUMBER | STRING | IDENTIFIER | KEYWORD | VECTOR | vector | group) (call | index | member)*
  ;

// <1, A, 2 * B>, of any length; commas are optional.
vector : LEFT_ANGLE item* RIGHT_ANGLE ;

group : '(' item* ')' ;

// Of a function, a spline or a macro. A macro's arguments may be whole blocks.
call : CALL item* ')' ;

index : INDEX item* ']' ;

// .x, .red, .gray, ..., or a dictionary's key.
member : '.' (KEYWORD | IDENTIFIER) ;

// ---- Directives

directive
  : declaration
  | undefinition
  | conditional
  | selection
  | label
  | loop
  | exit
  | macro
  | inclusion
  | setting
  | message
  | fileAccess
  ;

// The value is the items that follow: `#declare A = #if (B) 1; #else 2; #end` has two.
declaration : (DECLARE | LOCAL) (place | tuple) '=' ;

// They take the values of a list, the terms of a vector, or the elements of an array.
tuple : '(' places ')' | LEFT_ANGLE places RIGHT_ANGLE | '{' places '}' ;

places : place? (',' place?)* ;

// The keywords and the string are those of `deprecated once "Use B instead."`.
place : (OPTIONAL | KEYWORD | STRING)* reference ;

// A, Table[1][2], Mesh.points[I], local.A, global["A"]
reference : IDENTIFIER (index | member)* ;

undefinition : UNDEF reference ;

conditional : (IF | IFDEF | IFNDEF) arguments item* alternative* otherwise? END ;

alternative : ELSEIF arguments item* ;

otherwise : ELSE item* ;

// Runs from the first matching label that is its direct child, through any others, to a #break.
selection : SWITCH arguments item* otherwise? END ;

// #case (Value), or #range (Low, High)
label : (CASE | RANGE) arguments ;

// #while (Condition), or #for (Counter, First, Last [, Step])
loop : (WHILE | FOR) arguments item* END ;

// Leaves the nearest selection, loop or macro.
exit : BREAK ;

macro : MACRO signature item* END ;

// A parameter may have the word `optional` before it.
signature : IDENTIFIER CALL (IDENTIFIER | ',')* ')' | FRAGMENT ;

inclusion : INCLUDE expression ;

// A block in braces follows #default.
setting : VERSION expression | DEFAULT ;

message : (DEBUG | WARNING | ERROR | RENDER | STATISTICS) expression ;

// The file's name, and `read`, `write` or `append`, follow #fopen's handle.
fileAccess : (FOPEN | FCLOSE) reference | (READ | WRITE) arguments ;

arguments : group | FRAGMENT ;
