//! Every query, against the tables in JSON.

use tdreg_model::{Instructions, Options};
use tdreg_runtime::Target;
use tdreg_source::{Disk, Sources};
use tdreg_targets::{amdgpu, nvptx, riscv};

fn check<T: Target>(file: &str) {
    let options = Options { instructions: Instructions::All, ..Options::new(file) };
    let model = tdreg_model::compile(&options, &Disk, &mut Sources::default()).unwrap();
    let mut json = Vec::new();
    tdreg_json::write(&model.tables, &mut json).unwrap();
    let answers = tdreg_check_modules::check::<T>(&String::from_utf8(json).unwrap());
    assert!(answers > model.tables.registers.len());
}

#[test]
fn amdgpu_answers_as_its_tables_say() {
    check::<amdgpu::Target>("td/amdgpu/AMDGPU.td");
}

#[test]
fn nvptx_answers_as_its_tables_say() {
    check::<nvptx::Target>("td/nvptx/NVPTX.td");
}

#[test]
fn riscv_answers_as_its_tables_say() {
    check::<riscv::Target>("td/riscv/RISCV.td");
}
