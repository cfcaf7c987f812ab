// Settings for LLVM's assembler and printer. tdreg reads none of them: they are here so that a
// description which mentions them needs no change.

class AsmOperandClass {
  string Name;
  list<AsmOperandClass> SuperClasses = [];
  bit IsOptional = false;
  string DefaultMethod;
  string ParserMethod;
  string PredicateMethod;
  string RenderMethod;
  string DiagnosticString = "";
  string DiagnosticType = "";
}

class AsmParser {
  string AsmParserClassName = "AsmParser";
  bit AllowDuplicateRegisterNames = false;
  bit HasMnemonicFirst = true;
  bit ReportMultipleNearMisses = false;
  bit ShouldEmitMatchRegisterAltName = false;
  bit ShouldEmitMatchRegisterName = true;
}

class AsmParserVariant {
  string Name = "";
  int Variant = 0;
  string BreakCharacters = "";
  string CommentDelimiter = "";
  string RegisterPrefix = "";
  string SeparatorCharacters = "";
  string TokenizingCharacters = "";
}

class AsmWriter {
  string AsmWriterClassName = "InstPrinter";
  int PassSubtarget = 0;
  int Variant = 0;
}

def ImmAsmOperand : AsmOperandClass { let Name = "Imm"; }
def DefaultAsmParser : AsmParser;
def DefaultAsmParserVariant : AsmParserVariant;
def DefaultAsmWriter : AsmWriter;
