/-
The tactic `enigma_hammer [lemmas]`. It needs only Lean, and the program that `hammer connect` wrote.

It sends Hammer the goal, the hypotheses and the lemmas, and learns which of them a proof needs. Then
it closes the goal with one of Lean's own tactics from just those facts, and suggests that call.
Lean checks the result, so nothing here is trusted: a poor translation can only lose proofs.

The problem is in TH0, the TPTP language of higher-order logic without type variables. So a
polymorphic lemma is sent once for each choice of types that fits the goal, and each instance of a
polymorphic constant becomes a symbol of its own. A fact that needs dependent types is left out.
-/
import Lean

open Lean Meta Elab Tactic

register_option enigmaHammer.program : String := {
  defValue := "zipperposition"
  descr := "the program that `hammer connect lean` wrote"
}

register_option enigmaHammer.timeout : Nat := {
  defValue := 10
  descr := "the seconds that Hammer may search"
}

namespace EnigmaHammer

/-! ## Facts -/

inductive Origin where
  | hypothesis
  /-- A term of the list, and whether it is a definition, which stands for its equations. -/
  | listed (term : Term) (isDefinition : Bool)
  /-- What Hammer must be told about a type. -/
  | builtIn

structure Fact where
  origin : Origin
  title : MessageData
  /-- Its universe levels may be metavariables. -/
  statement : Expr

def hypotheses : MetaM (Array Fact) := do
  let mut facts := #[]
  for declaration in ← getLCtx do
    if !declaration.isImplementationDetail && (← isProp declaration.type) then
      let statement ← instantiateMVars declaration.type
      facts := facts.push { origin := .hypothesis, title := declaration.toExpr, statement }
  return facts

def factsOf (term : Term) : TermElabM (Array Fact) := withRef term do
  let statementOf (name : Name) := do inferType (← mkConstWithFreshMVarLevels name)
  let fact isDefinition statement : Fact :=
    { origin := .listed term isDefinition, title := term, statement }
  let named ← if term.raw.isIdent then Term.resolveId? term (withInfo := true) else pure none
  if let some (.const name _) := named then
    if ← isProp (← statementOf name) then
      return #[fact false (← statementOf name)]
    let some equations ← getEqnsFor? name
      | throwError "`{term}` is neither a proof nor a definition with equations"
    return ← equations.mapM fun equation => return fact true (← statementOf equation)
  let proof ← Term.withoutErrToSorry <| Term.elabTerm term none
  Term.synthesizeSyntheticMVars (postpone := .no) (ignoreStuckTC := true)
  let statement ← inferType (← abstractMVars (← instantiateMVars proof) (levels := false)).expr
  unless ← isProp statement do
    throwError "`{term}` is not a proof"
  return #[fact false (← instantiateMVars statement)]

/-! ## Instances of polymorphic facts -/

/-- What an argument is to TH0. -/
inductive Kind where
  | value
  /-- A type or an instance of a class. It becomes a part of the symbol. -/
  | static
  /-- A proof or a decision procedure. Any other would do as well, so it is left out. -/
  | irrelevant
  deriving BEq

def kindOfType (type : Expr) : MetaM Kind := do
  if ← isProp type then return .irrelevant
  forallTelescopeReducing type (whnfType := true) fun _ result => do
    if result.isAppOf ``Decidable then return .irrelevant
    if (result.isSort && !result.isProp) || (← isClass? type).isSome then return .static
    return .value

def arguments (kind : Kind) (application : Expr) : MetaM (Array Expr) :=
  application.getAppArgs.filterM fun argument => return (← kindOfType (← inferType argument)) == kind

/-- A constant or a local variable, with its static arguments. -/
structure Instance where
  head : Expr
  statics : Array Expr

/-- Assigns metavariables, if that makes the two the same. -/
def Instance.unify (a b : Instance) : MetaM Bool := withReducibleAndInstances do
  let sameHead := if a.head.isConst then a.head.constName? == b.head.constName? else a.head == b.head
  if !sameHead || a.statics.size != b.statics.size then return false
  checkpointDefEq <| (a.statics.zip b.statics).allM fun (x, y) => isDefEq x y

/-- Adds the instances of polymorphic constants in the expression to those that are known. -/
def addInstances (known : Array Instance) (expression : Expr) : MetaM (Array Instance) := do
  let context ← getLCtx
  let found ← IO.mkRef known
  discard <| Meta.transform expression (skipConstInApp := true) (pre := fun part => do
    unless part.isApp && part.getAppFn.isConst do return .continue
    if (← isClass? (← inferType part)).isSome then return .done part
    let statics ← arguments .static part
    let new : Instance := { head := part.getAppFn, statics }
    let isNew := (← found.get).all fun old => old.head != new.head || old.statics != statics
    if isNew && !statics.isEmpty && statics.all (!·.hasAnyFVar (!context.contains ·)) then
      found.modify (·.push new)
    return .continue)
  found.get

def mostInstances := 24

/-- Calls `emit` once for each way to assign the goals by matching some of the patterns. -/
def matchPatterns (known : Array Instance) (goals : Array Expr) (emit : MetaM Unit)
    (isEnough : MetaM Bool) : List Instance → MetaM Unit
  | [] => emit
  | pattern :: rest => do
    let isOpen (parts : Array Expr) := parts.anyM fun x => return (← instantiateMVars x).hasExprMVar
    unless ← isOpen goals do return ← emit
    if ← isOpen pattern.statics then
      for candidate in known do
        if ← isEnough then return
        withoutModifyingMCtx do
          if ← pattern.unify candidate then matchPatterns known goals emit isEnough rest
    matchPatterns known goals emit isEnough rest

/-- The instances of a statement in which some constant has the types of a known instance. -/
def instancesOf (known : Array Instance) (statement : Expr) : MetaM (Array Expr) :=
  withoutModifyingMCtx do
    let (variables, binders, conclusion) ← forallMetaTelescope statement
    let mut (statics, classes, others) := (#[], #[], #[])
    for x in variables, binder in binders do
      if (← kindOfType (← inferType x)) == .static then
        statics := statics.push x
        if binder.isInstImplicit then classes := classes.push x
      else
        others := others.push x
    if statics.isEmpty then return #[statement]
    let patterns ← (← others.mapM inferType).foldlM addInstances (← addInstances #[] conclusion)
    let found ← IO.mkRef (#[] : Array Expr)
    let emit := withoutModifyingMCtx do
      for x in classes do
        unless ← x.mvarId!.isAssigned do
          let .some value ← trySynthInstance (← inferType x) | return
          unless ← isDefEq x value do return
      let result ← instantiateMVars (← mkForallFVars others conclusion (binderInfoForMVars := .default))
      unless result.hasMVar || (← found.get).contains result do found.modify (·.push result)
    let isEnough := return (← found.get).size ≥ mostInstances
    -- Equality is at nearly every type, so it says the least about which types are wanted.
    let (equalities, telling) := patterns.partition (·.head.isConstOf ``Eq)
    matchPatterns known statics emit isEnough (telling ++ equalities).toList
    found.get

/-- The second round serves the constants that only the first round's instances bring in. -/
def monomorphize (goal : Expr) (facts : Array Fact) : MetaM (Array (Array Expr)) := do
  let mut known ← addInstances #[] goal
  for fact in facts do
    if let .hypothesis := fact.origin then known ← addInstances known fact.statement
  let first ← facts.mapM (instancesOf known ·.statement)
  known ← first.flatten.foldlM addInstances known
  (facts.zip first).mapM fun (fact, old) => do
    let new := (← instancesOf known fact.statement).filter (!old.contains ·)
    return (old ++ new).take mostInstances

/-! ## Writing TH0 -/

structure Symbol where
  key : Instance
  type : String
  name : String

structure Signature where
  sorts : Array (Expr × String) := #[]
  symbols : Array Symbol := #[]

/-- The reader holds the variables that are bound, from the outermost on. -/
abbrev WriteM := ReaderT (Array Expr) <| StateRefT Signature MetaM

def isClosed (expression : Expr) : WriteM Bool := do
  let bound ← read
  return !expression.hasAnyFVar (bound.contains <| .fvar ·)

/-- Lean's own name where possible, since a countermodel shows it. -/
def freshName (wanted : String) : WriteM String := do
  let text := wanted.map fun c => if c == '\'' then '′' else if c == '\\' || c < ' ' then ' ' else c
  let { sorts, symbols } ← get
  let taken := sorts.map (·.2) ++ symbols.map (·.name)
  let numbered := (List.range taken.size).map fun n => s!"'{text}_{n + 2}'"
  return ((s!"'{text}'" :: numbered).find? (!taken.contains ·)).get!

partial def writeType (type : Expr) : WriteM String := do
  let type ← whnfR type
  if type.isProp then return "$o"
  if let .forallE _ domain range _ := type then
    if range.hasLooseBVars then throwError "the type `{type}` is dependent"
    return s!"({← writeType domain} > {← writeType range})"
  unless (← isClosed type) && (← kindOfType type) == .value do
    throwError "it ranges over `{type}`"
  if let some (_, name) ← (← get).sorts.findM? (withReducibleAndInstances <| isDefEq type ·.1) then
    return name
  let name ← freshName (toString (← ppExpr type))
  modify fun signature => { signature with sorts := signature.sorts.push (type, name) }
  return name

def symbolName (key : Instance) (type : String) : WriteM String := do
  let isSame (old : Symbol) := pure (old.type == type) <&&> old.key.unify key
  if let some old ← (← get).symbols.findM? (isSame ·) then return old.name
  let name ← freshName <| ← match key.head with
    | .const name _ => pure (privateToUserName name).toString
    | other => toString <$> ppExpr other
  modify fun signature => { signature with symbols := signature.symbols.push { key, type, name } }
  return name

mutual

partial def writeBinder (sign : String) (binder : Expr) : WriteM String := do
  let domain := binder.bindingDomain!
  let heading := s!"{sign} [X{(← read).size}: {← writeType domain}]"
  withLocalDeclD binder.bindingName! domain fun x => withReader (·.push x) do
    return s!"({heading} : {← write (binder.bindingBody!.instantiate1 x)})"

partial def writeInfix (left : Expr) (sign : String) (right : Expr) : WriteM String :=
  return s!"({← write left} {sign} {← write right})"

partial def writeApplication (term : Expr) : WriteM String := do
  let isLiteral := term.isLit || term.nat?.isSome
  let head := if isLiteral then term else term.getAppFn
  let values ← if isLiteral then pure #[] else arguments .value term
  let statics ← if isLiteral then pure #[] else arguments .static term
  let mut text ← if let some index := (← read).idxOf? head then pure s!"X{index}" else do
    unless (isLiteral || head.isConst || head.isFVar) && (← statics.allM isClosed) do
      throwError "`{term}` needs dependent types"
    let type ← values.foldrM (init := ← writeType (← inferType term)) fun value range =>
      return s!"({← writeType (← inferType value)} > {range})"
    symbolName { head, statics } type
  for value in values do
    text := s!"({text} @ {← write value})"
  return text

partial def write (term : Expr) : WriteM String := withIncRecDepth do
  match term.headBeta with
  | .mdata _ inner => write inner
  | .letE _ _ value body _ => write (body.instantiate1 value)
  | .proj structName index value =>
    let some field := (getStructureInfo? (← getEnv) structName).bind (·.fieldNames[index]?)
      | throwError "`{term}` projects from no structure"
    write (← mkProjection value field)
  | term@(.lam ..) => writeBinder "^" term
  | term@(.forallE name domain body _) =>
    unless (← kindOfType domain) == .irrelevant do return ← writeBinder "!" term
    withLocalDeclD name domain fun proof => do
      let conclusion := body.instantiate1 proof
      if ← isProp domain then writeInfix domain "=>" conclusion else write conclusion
  | term =>
    match_expr term with
    | True => return "$true"
    | False => return "$false"
    | Not p => return s!"(~ {← write p})"
    | And p q => writeInfix p "&" q
    | Or p q => writeInfix p "|" q
    | Iff p q => writeInfix p "<=>" q
    | Eq type a b => writeInfix a (if type.isProp then "<=>" else "=") b
    | Ne _ a b => write (mkNot (← mkEq a b))
    | GE.ge _ _ a b => write (← mkAppM ``LE.le #[b, a])
    | GT.gt _ _ a b => write (← mkAppM ``LT.lt #[b, a])
    | Exists type p => writeBinder "?" (.lam `x type (.app p (.bvar 0)) .default)
    | ite _ c _ a b => return s!"$ite({← write c}, {← write a}, {← write b})"
    | _ => writeApplication term

end

structure Problem where
  text : String
  /-- `factN` comes from the fact at place N here. -/
  sent : Array Fact
  /-- Says which facts were not sent, and why. -/
  omissions : Array MessageData

def writeProblem (goal : Expr) (facts : Array Fact) : MetaM Problem := do
  let instances ← monomorphize goal facts
  let build : WriteM Problem := do
    let conjecture ← prependError "Hammer cannot take this goal:" <| write goal
    let mut (axioms, omissions) := ((#[] : Array (Fact × String)), #[])
    for fact in facts, statements in instances do
      if statements.isEmpty then
        omissions := omissions.push m!"`{fact.title}` was left out: it fits no type of the goal."
      for statement in statements do
        try axioms := axioms.push (fact, ← write statement)
        catch error =>
          omissions := omissions.push m!"`{fact.title}` was left out: {error.toMessageData}."
    if (← get).sorts.any (·.1.isConstOf ``Bool) then
      for name in [``Bool.false_ne_true, ``Bool.eq_false_or_eq_true] do
        let statement := (← getConstInfo name).type
        axioms := axioms.push ({ origin := .builtIn, title := name, statement }, ← write statement)
    let { sorts, symbols } ← get
    let types := sorts.map (s!"{·.2}: $tType") ++ symbols.map fun x => s!"{x.name}: {x.type}"
    let text := String.join <| Array.toList <|
      types.mapIdx (fun n type => s!"thf(type{n}, type, {type}).\n")
        ++ axioms.mapIdx (fun n (_, formula) => s!"thf(fact{n}, axiom, {formula}).\n")
    return { text := s!"{text}thf(goal, conjecture, {conjecture}).\n", sent := axioms.map (·.1), omissions }
  withNewMCtxDepth <| (build.run #[]).run' {}

/-! ## Calling Hammer -/

/-- Returns the lines that Hammer printed. An edit of the proof ends the search. -/
def callHammer (problem : String) : CoreM (List String) := do
  let program := enigmaHammer.program.get (← getOptions)
  let seconds := enigmaHammer.timeout.get (← getOptions)
  let started ← IO.Process.spawn
    { cmd := program, args := #[s!"-t={seconds}"], stdin := .piped, stdout := .piped, stderr := .piped }
  let (input, child) ← started.takeStdin
  -- If the program did not start, its own message says more than a broken pipe does.
  discard <| (do input.putStr problem; input.flush : IO Unit).toBaseIO
  let output ← IO.asTask child.stdout.readToEnd .dedicated
  let cancellation := (← read).cancelTk?
  while !(← IO.hasFinished output) do
    if ← cancellation.toArray.anyM (·.isSet) then child.kill
    IO.sleep 5
  let errors ← child.stderr.readToEnd
  discard child.wait
  Core.checkInterrupted
  let text ← IO.ofExcept output.get
  unless text.startsWith "% SZS status" do
    throwError "`{program}` gave no answer. Run `hammer connect lean` again.\n{errors}"
  return (text.splitOn "\n").filter (!·.isEmpty)

def explainFailure (problem : Problem) (status : String) (lines : List String) : MessageData :=
  let heading := match status with
    | "CounterSatisfiable" => m!"The goal does not follow from the facts that Hammer was sent."
    | "Timeout" => m!"Hammer found no proof in time."
    | _ => m!"Hammer found no proof: {status}."
  -- A place in the problem's text means nothing to the user, but an error there is worth reporting.
  let isNoise (line : String) :=
    line.startsWith "% Answered" || (line.startsWith "% stdin:" && !status.endsWith "Error")
  let notes := lines.filter (!isNoise ·) |>.map fun line => m!"{line.drop 2}"
  MessageData.joinSep (heading :: notes ++ problem.omissions.toList) "\n"

/-! ## Replaying -/

/-- Thousands of heartbeats for each try, so that one that goes astray leaves time for the rest. -/
def replayHeartbeats := 20000

/-- Calls of Lean's own tactics with the used facts. They all see the hypotheses by themselves. -/
def replays (lemmas definitions : Array Term) : TermElabM (Array (TSyntax `tactic)) := do
  let terms := definitions ++ lemmas
  if terms.isEmpty then
    return #[← `(tactic| grind only), ← `(tactic| solve_by_elim), ← `(tactic| simp_all),
      ← `(tactic| grind)]
  let forGrind ← terms.mapM fun term => `(Parser.Tactic.grindParam| $term:term)
  let forSimp ← terms.mapM fun term => `(Parser.Tactic.simpLemma| $term:term)
  let forSearch ← lemmas.mapM fun term => `(Parser.Tactic.SolveByElim.arg| $term:term)
  let mut calls := #[← `(tactic| grind only [$forGrind,*]), ← `(tactic| simp_all only [$forSimp,*])]
  if definitions.isEmpty then
    let depth := mkIdent `maxDepth
    calls := calls.push (← `(tactic| solve_by_elim ($depth:ident := 10) [$forSearch,*]))
  else
    let unfoldings := forSimp.take definitions.size
    let rest := forGrind.drop definitions.size
    let finish ← if rest.isEmpty then `(tactic| grind only) else `(tactic| grind only [$rest,*])
    calls := calls.push (← `(tactic| simp only [$unfoldings,*] at * <;> $finish))
  return calls ++ #[← `(tactic| grind [$forGrind,*]), ← `(tactic| simp_all [$forSimp,*])]

/-- Runs the call, and undoes it unless it closes the goal. Its own messages are dropped. -/
def closes (call : TSyntax `tactic) : TacticM Bool := do
  let saved ← saveState
  let messages ← Core.getMessageLog
  let limited (context : Core.Context) := { context with maxHeartbeats := replayHeartbeats * 1000 }
  let attempt := withCurrHeartbeats <| withTheReader Core.Context limited do
    Term.withoutErrToSorry <| withoutRecover <| evalTactic call
    return (← getUnsolvedGoals).isEmpty
  let closed ← tryCatchRuntimeEx attempt fun _ => pure false
  if closed then Core.setMessageLog messages else saved.restore
  return closed

/--
`enigma_hammer [l₁, l₂]` asks the prover Hammer which of the lemmas the goal needs, closes the goal
with those, and suggests the call that did so. The hypotheses are always sent. A definition in the
list stands for its equations.
-/
syntax (name := enigmaHammer) "enigma_hammer" (" [" term,* "]")? : tactic

elab_rules : tactic | `(tactic| enigma_hammer $[[$terms,*]]?) => focus <| withMainContext do
  let problem ← withoutModifyingMCtx do
    let listed ← (terms.map (·.getElems) |>.getD #[]).flatMapM (factsOf ·)
    let target ← instantiateMVars (← getMainTarget)
    unless ← isProp target do throwError "the goal is not a proposition"
    forallTelescope target fun _ goal => do writeProblem goal ((← hypotheses) ++ listed)
  let lines ← callHammer problem.text
  let status := (lines.head!.splitOn " ").getLast!
  unless status == "Theorem" do throwError explainFailure problem status lines.tail
  let mut (lemmas, definitions) := ((#[] : Array Term), (#[] : Array Term))
  for fact in problem.sent, n in [0:problem.sent.size] do
    if let .listed term isDefinition := fact.origin then
      if lines.contains s!"thf(fact{n}, axiom, $true)." && !(lemmas ++ definitions).contains term then
        if isDefinition then definitions := definitions.push term else lemmas := lemmas.push term
  for call in ← replays lemmas definitions do
    if ← closes call then
      return ← Meta.Tactic.TryThis.addSuggestion (← getRef) call
  throwError "Hammer found a proof from {(definitions ++ lemmas).toList} and the hypotheses, \
    but none of Lean's tactics could repeat it."

end EnigmaHammer
