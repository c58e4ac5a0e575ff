use rhai::{Engine, EvalAltResult, Module, Scope};

fn main() -> Result<(), Box<EvalAltResult>> {
    let mut engine = Engine::new();
    engine.set_max_expr_depths(0, 0);
    let rules = engine.compile_file("package/rules.rhai".into())?;
    let levels: i64 = engine.call_fn(&mut Scope::new(), &rules, "call_levels", ())?;
    engine.set_max_call_levels(levels as usize + 4);

    let module = Module::eval_ast_as_new(Scope::new(), &rules, &engine)?;
    engine.register_global_module(module.into());
    engine.run_file("host.rhai".into())
}
