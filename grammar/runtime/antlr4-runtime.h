#pragma once

// Stands in for ANTLR's header of this name, which the generated code includes. That one brings in the whole
// runtime, among it a header that Clang rejects.

#include <antlr4-common.h>

#include <ANTLRInputStream.h>
#include <BailErrorStrategy.h>
#include <CommonToken.h>
#include <Lexer.h>
#include <NoViableAltException.h>
#include <Parser.h>
#include <ParserRuleContext.h>
#include <Vocabulary.h>
#include <atn/ATN.h>
#include <atn/ATNDeserializer.h>
#include <atn/LexerATNSimulator.h>
#include <atn/ParserATNSimulator.h>
#include <dfa/DFA.h>
#include <support/CPPUtils.h>
#include <support/StringUtils.h>
#include <tree/TerminalNode.h>
