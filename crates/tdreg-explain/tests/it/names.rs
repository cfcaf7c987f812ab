use tdreg_explain::Detail;

use crate::ask;

#[test]
fn names_are_found_as_people_type_them() {
    let cases = [
        ("W3", "W3"),
        ("nosp", "NoSP"),
        ("$w0_w1", "W0_W1"),
        ("%0:nosp", "NoSP"),
        ("%subreg.hi", "hi"),
        ("%1.top16", "top16"),
        ("SP", "W7"),
        ("%r2", "W2"),
        ("savedall", "SavedAll"),
    ];
    ask("", Detail::Brief, |explainer| {
        for (typed, name) in cases {
            assert_eq!(explainer.name(explainer.find(typed).unwrap().subject), name, "{typed}");
        }
    });
}

#[test]
fn a_shared_assembly_name_means_the_whole_register() {
    ask("", Detail::Brief, |explainer| {
        let found = explainer.find("r2").unwrap();
        assert_eq!(explainer.name(found.subject), "W2");
        assert_eq!(Vec::from_iter(found.others.iter().map(|&it| explainer.name(it))), ["H2"]);
    });
}

#[test]
fn an_unknown_name_gets_suggestions() {
    ask("", Detail::Brief, |explainer| {
        let help = |typed| explainer.find(typed).unwrap_err().help.clone();
        assert_eq!(help("$flgas"), ["did you mean `FLAGS`?"]);
        assert_eq!(help("with_lo"), ["it is part of `Wide_with_lo_in_Low`"]);
        assert!(help("nothing_like_it").is_empty());
    });
}
