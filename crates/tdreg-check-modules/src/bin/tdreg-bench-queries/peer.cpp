// LLVM's side of the query benchmark.
//
//   peer TRIPLE CPU QUERY MILLISECONDS < operands
//
// It prints the nanoseconds of its fastest pass over the operands, and then each answer.
#include <chrono>
#include <cstdio>

#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

namespace {

using Clock = std::chrono::steady_clock;
using Class = const llvm::TargetRegisterClass *;

struct Operands {
  uint16_t whole, part, index;
  Class in, other;
};

[[noreturn]] void fail(const std::string &message) {
  std::fprintf(stderr, "peer: %s\n", message.c_str());
  std::exit(1);
}

const llvm::TargetRegisterInfo &registerInfo(const llvm::Triple &triple, const char *cpu) {
  llvm::InitializeAllTargetInfos();
  llvm::InitializeAllTargets();
  llvm::InitializeAllTargetMCs();
  std::string error;
  const llvm::Target *target = llvm::TargetRegistry::lookupTarget(triple, error);
  if (!target) fail(error);
  // A subtarget is only handed out for a function. All of this lives until the process ends.
  auto *module = new llvm::Module("peer", *new llvm::LLVMContext);
  auto *type = llvm::FunctionType::get(llvm::Type::getVoidTy(module->getContext()), false);
  auto *function = llvm::Function::Create(type, llvm::Function::ExternalLinkage, "f", module);
  auto *machine = target->createTargetMachine(triple, cpu, "", {}, {});
  return *machine->getSubtargetImpl(*function)->getRegisterInfo();
}

std::vector<Operands> readOperands(const llvm::TargetRegisterInfo &info) {
  std::vector<Operands> all;
  uint16_t whole, part, index, in, other;
  while (std::scanf("%hu %hu %hu %hu %hu", &whole, &part, &index, &in, &other) == 5) {
    if (std::max(whole, part) >= info.getNumRegs() || index >= info.getNumSubRegIndices() ||
        std::max(in, other) >= info.getNumRegClasses())
      fail("this libLLVM is not of the same release as the checkout");
    all.push_back({whole, part, index, info.getRegClass(in), info.getRegClass(other)});
  }
  return all;
}

uint64_t number(Class found) { return found ? found->getID() + 1 : 0; }

template <typename Query>
[[gnu::noinline]] int race(const std::vector<Operands> &all, Clock::duration duration, Query query) {
  // This untimed pass also fills LLVM's cache of aliases.
  std::vector<uint64_t> answers;
  for (const Operands &operands : all) answers.push_back(query(operands));

  auto fastest = Clock::duration::max();
  for (auto start = Clock::now(); Clock::now() - start < duration;) {
    auto pass = Clock::now();
    uint64_t sum = 0;
    for (const Operands &operands : all) sum += query(operands);
    asm volatile("" : : "r"(sum) : "memory");
    fastest = std::min(fastest, Clock::now() - pass);
  }
  std::printf("%lld\n", static_cast<long long>(std::chrono::nanoseconds(fastest).count()));
  for (unsigned long long answer : answers) std::printf("%llu\n", answer);
  return 0;
}

}  // namespace

int main(int count, char **args) {
  if (count != 5) fail("usage: peer TRIPLE CPU QUERY MILLISECONDS");
  const llvm::TargetRegisterInfo &info = registerInfo(llvm::Triple(args[1]), args[2]);
  const std::vector<Operands> all = readOperands(info);
  const std::string query = args[3];
  auto run = [&](auto call) { return race(all, std::chrono::milliseconds(std::stoi(args[4])), call); };

  if (query == "sub_reg")
    return run([&](const Operands &it) { return info.getSubReg(it.whole, it.index).id(); });
  if (query == "overlaps")
    return run([&](const Operands &it) { return info.regsOverlap(it.whole, it.part); });
  if (query == "aliases")
    return run([&](const Operands &it) {
      uint64_t sum = 0;
      for (llvm::MCRegAliasIterator alias(it.part, &info, true); alias.isValid(); ++alias) {
        uint64_t id = (*alias).id();
        sum += id * id;
      }
      return sum;
    });
  if (query == "matching_super_reg")
    return run([&](const Operands &it) { return info.getMatchingSuperReg(it.part, it.index, it.in).id(); });
  if (query == "common_sub_class")
    return run([&](const Operands &it) { return number(info.getCommonSubClass(it.in, it.other)); });
  if (query == "minimal_class")
    return run([&](const Operands &it) { return number(info.getMinimalPhysRegClass(it.whole)); });
  if (query == "contains")
    return run([&](const Operands &it) { return it.in->contains(it.whole); });
  fail("no query is named " + query);
}
