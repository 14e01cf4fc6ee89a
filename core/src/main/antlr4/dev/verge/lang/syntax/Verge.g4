// The specification language. Between lexer and parser, TokenRoles settles what each bar, brace and
// operator letter is, so that no decision here looks more than two tokens ahead. Chains of
// operators are loops: only brackets make the parser recurse.
grammar Verge;

tokens { OPEN_BAR, CLOSE_BAR, CHANCE, IF, THEN, ELSE, ONE_OF,
  OBJECTS, BY, FORALL, EXISTS, FREEZE, IN, REDUCE, WHERE, INDEXED, DYNAMICS, EXTREME }

file : (statement | EXAMPLE | ';')* EOF ;

value : expression EOF ;

statement
  : INPUT declared (',' declared)*                                   # inputs
  | CONST label '=' expression                                       # constant
  | LET label ('(' (parameters+=label (',' parameters+=label)*)? ')')? '=' expression # definition
  | IMPORT (label | STRING)                                          # include
  | REQUIRE label+ (STRING label*)? ':' expression                   # requirement
  | OUTPUT label '=' expression                                      # output
  | ON expression ':' label arguments?                               # reaction
  | DENSE label                                                      # dense
  | ENVIRONMENT label (EVERY sum)? '{' (surrounding | ';')* '}'      # environment
  | MODES label FROM label '{' (modeItem | ';')* '}'                 # modes
  | MACHINE label STRING? body                                       # machine
  | NOISE label op=(PLUS | TIMES) name arguments (PER label)?        # noise
  | OBJECTS label (FROM array=STRING)? (BY identity=STRING)? (EXPIRES sum)?
      ('{' (declared (',' declared)* ','?)? '}')?                    # objects
  | DYNAMICS (EVERY sum)? '{' (equation | ',' | ';')* '}'            # dynamics
  ;

equation : label PRIME? '=' expression ;

declared : label attribute* ;

attribute
  : ':' label                                                        # typed
  | FROM NAME? STRING (AT label)?                                    # sourced
  | UNIT STRING                                                      # measured
  | ONE_OF '(' STRING (',' STRING)* ')'                              # enumerated
  | EXPIRES sum                                                      # expiring
  ;

surrounding
  : INITIAL share (',' share)*                                       # start
  | name ARROW label sum (WHEN expression)?                          # step
  | name (WHEN expression)? ('{' (setting | ',' | ';')* '}')?        # situation
  ;

share : label (top=NUMBER (DIVIDE bottom=NUMBER)? | '(' expression ')')? ;

setting : name op=('=' | '~') expression ;

modeItem : (name | from=NUMBER) (ARROW (label | to=NUMBER) (WHEN expression)?)? ;

body : '{' (member | ';')* '}' ;

member
  : name ARROW label (WHEN expression | AFTER sum)* actions?         # transition
  | VAR label (':' label)? '=' expression                            # variable
  | INITIAL label                                                    # first
  | ERROR label (',' label)*                                         # failures
  | STATE label body?                                                # state
  | REGION label? body                                               # region
  | (ENTRY | EXIT) actions                                           # hook
  ;

actions : '{' (action | ',' | ';')* '}' ;

action : name '=' expression | RAISE label (AFTER sum)? ;

// From the loosest level to the tightest.

expression : branch* disjunction (ops+=(ARROW | IMPLIES | IFF) disjunction)* ;

branch : IF expression THEN expression ELSE ;

disjunction : conjunction (OR conjunction)* ;

conjunction : binary (AND binary)* ;

binary : prefixed (infix prefixed)* ;

infix : op=(INFIX | INFIX_LETTER) window? ;

prefixed : prefix* comparison ;

prefix
  : op=(NOT | PREFIX | PREFIX_LETTER) window?
  | op=CHANCE RELATION MINUS? (NUMBER | name)
  ;

// Tokens gives the brackets of open ends these types too.
window : '[' sum (',' | ':') sum ']' ;

comparison : sum (RELATION sum)* ;

sum : product (ops+=(PLUS | MINUS) product)* ;

product : power (ops+=(TIMES | DIVIDE | MODULO) power)* ;

power : signed (POWER signed)* ;

signed : (PLUS | MINUS)* atom PRIME* ;

atom
  : token=(NUMBER | DURATION | STRING | TRUE | FALSE)                # literal
  | '(' expression ')'                                               # bracketed
  | OPEN_BAR sum CLOSE_BAR                                           # magnitude
  | name ('.' part=(NAME | QUOTED | NUMBER) | window? arguments)?    # reference
  | INDEXED '(' sum ')' ('.' part=(NAME | QUOTED))?                  # indexed
  | REDUCE '(' label IN label (WHERE expression)? ':' expression ')' # reduction
  | EXTREME '(' label IN sum RANGE sum ':' expression ')'            # search
  // The body takes all that it can, since a loop of operators is left as late as possible.
  | op=(FORALL | EXISTS) label IN label ':' expression               # quantified
  | FREEZE label '=' expression IN expression                        # frozen
  ;

arguments : '(' (argument (',' argument)*)? ')' ;

argument : expression (':' expression)? ;

// The words that are special only in their own place.
name
  : NAME | QUOTED | FROM | AT | UNIT | EXPIRES | EVERY | PER | INITIAL | VAR | ERROR | STATE
  | REGION | ENTRY | EXIT | RAISE
  ;

// A name where no formula can stand.
label : name | PREFIX_LETTER | INFIX_LETTER ;

// The words that begin a statement. TokenRoles relies on their being numbered together.
INPUT : 'input' ;
CONST : 'const' ;
LET : 'let' ;
IMPORT : 'import' ;
REQUIRE : 'require' ;
OUTPUT : 'output' ;
ON : 'on' ;
DENSE : 'dense' ;
ENVIRONMENT : 'environment' ;
MODES : 'modes' ;
MACHINE : 'machine' ;
NOISE : 'noise' ;

// Likewise numbered together, up to QUOTED: all that can be a name.
FROM : 'from' ;
AT : 'at' ;
UNIT : 'unit' ;
EXPIRES : 'expires' ;
EVERY : 'every' ;
PER : 'per' ;
INITIAL : 'initial' ;
VAR : 'var' ;
ERROR : 'error' ;
STATE : 'state' ;
REGION : 'region' ;
ENTRY : 'entry' ;
EXIT : 'exit' ;
RAISE : 'raise' ;
QUOTED : '`' (~[`\n] | '``')+ '`' ;

WHEN : 'when' ;
AFTER : 'after' ;
TRUE : 'true' | 'True' | 'TRUE' ;
FALSE : 'false' | 'False' | 'FALSE' ;

PREFIX_LETTER : [GFXHOY] | 'WX' ;
INFIX_LETTER : [URWS] ;
PREFIX
  : 'always' | 'globally' | '[]' | [\u25A1\u25FB] | 'eventually' | 'finally' | '<>'
  | [\u25CA\u25C7\u22C4] | 'next' | 'historically' | 'once' | 'prev'
  ;
INFIX : 'until' | 'release' | 'since' ;
NOT : '!' | 'not' | '\u00AC' ;
AND : '&' | '&&' | 'and' | '/\\' | '\u2227' ;
OR : 'or' | '\\/' | '\u2228' ;
BAR : '|' ;
ARROW : '->' | '\u2192' ;
IMPLIES : 'implies' | '=>' | '\u21D2' ;
IFF : '<->' | '<=>' | 'iff' | [\u2194\u21D4] ;
RELATION : '<' | '<=' | '>' | '>=' | '==' | '!=' | [\u2264\u2265\u2260] ;
PLUS : '+' ;
MINUS : [\-\u2212\u2013] ;
TIMES : [*\u00D7] ;
DIVIDE : '/' ;
MODULO : '%' ;
POWER : '^' ;
PRIME : ['\u2019\u2032] ;

OPEN : '(' ;
CLOSE : ')' ;
OPEN_WINDOW : '[' ;
CLOSE_WINDOW : ']' ;
OPEN_BLOCK : '{' ;
CLOSE_BLOCK : '}' ;
COMMA : ',' ;
COLON : ':' ;
SEMICOLON : ';' ;
DOT : '.' ;
// PredictionWords takes the digits off again.
RANGE : [0-9]* '..' ;
ASSIGN : '=' ;
TILDE : '~' ;

NUMBER : DECIMAL ;
DURATION : DECIMAL LETTER (LETTER | [0-9])* ;
NAME : LETTER (LETTER | [0-9])* | '\u221E' ;
STRING : '"' (~["\n] | '""')* '"' | [\u201C\u201E] ~[\u201C\u201D\n]* [\u201C\u201D] ;

// One token, which only ExampleParser looks into. No statement begins as its lines do, so an example
// that lacks its brace cannot swallow a requirement.
EXAMPLE
  : 'example' SPACE? STRING SPACE? '{'
    (SPACE | ('|' | '#' | 'expect' | 'set' | 'log' | 'context') ~'\n'* '\n')* '}'?
  ;

COMMENT : '#' ~'\n'* -> skip ;
SPACE : [ \t\n\f\u00A0\u2000-\u200D\u202F\u2060\u3000\uFEFF]+ -> skip ;
STRAY : . ;

fragment DECIMAL : ([0-9]+ ('.' [0-9]*)? | '.' [0-9]+) ([eE] [+\-]? [0-9]+)? ;
fragment LETTER
  : [a-zA-Z_\u00B5\u00C0-\u00D6\u00D8-\u00F6\u00F8-\u1FFF\u3040-\uD7FF]
  ;
