// Features, predicates and processors. tdreg reads none of them: they are here so that a
// description which mentions them needs no change.

class SubtargetFeature<string name, string variable, string value, string description,
                       list<SubtargetFeature> implies = []> {
  string Name = name;
  string FieldName = variable;
  string Value = value;
  string Desc = description;
  list<SubtargetFeature> Implies = implies;
}

class Predicate<string condition> {
  string CondString = condition;
  string PredicateName = "";
  dag AssemblerCondDag;
  bit AssemblerMatcherPredicate = false;
  bit RecomputePerFunction = false;
}

class Requires<list<Predicate> predicates> {
  list<Predicate> Predicates = predicates;
}

def all_of;
def any_of;
def not;

class AssemblerPredicate<dag condition, string name = ""> {
  string PredicateName = name;
  dag AssemblerCondDag = condition;
  bit AssemblerMatcherPredicate = true;
}

class InstrItinClass;
class ProcessorItineraries;
class SchedMachineModel;

def NoItinerary : InstrItinClass;
def NoItineraries : ProcessorItineraries;
def NoSchedModel : SchedMachineModel;

class Processor<string name, ProcessorItineraries itineraries, list<SubtargetFeature> features,
                list<SubtargetFeature> tuning = []> {
  string Name = name;
  ProcessorItineraries ProcItin = itineraries;
  SchedMachineModel SchedModel = NoSchedModel;
  list<SubtargetFeature> Features = features;
  list<SubtargetFeature> TuneFeatures = tuning;
}

class ProcessorModel<string name, SchedMachineModel model, list<SubtargetFeature> features,
                     list<SubtargetFeature> tuning = []>
    : Processor<name, NoItineraries, features, tuning> {
  let SchedModel = model;
}
