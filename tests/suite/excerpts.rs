//! The lines under a fault's message.

use marchland::{Error, Map};

fn excerpt(text: &str) -> String {
    let Err(Error::Invalid(faults)) = Map::from_ron(text) else { panic!("{text} has no fault") };
    faults.listed[0].place.clone().unwrap().excerpt
}

#[test]
fn carets_sit_under_the_fault_whatever_the_width_of_the_letters() {
    for (name, columns) in [("ab", 2), ("中国", 4), ("e\u{301}", 1), ("\t\u{1b}", 2)] {
        let text = format!("Map(size: (9, 9), provinces: [\n(id: 1, /*{name}*/ owner: \"王\")])");
        let shown = name.replace(char::is_control, " ");
        let expected = format!("2 | (id: 1, /*{shown}*/ owner: \"王\")])\n  | {}^^^^", " ".repeat(20 + columns));
        assert_eq!(excerpt(&text), expected);
    }
}

#[test]
fn an_excerpt_is_two_short_lines_wherever_the_fault_is() {
    let long = format!("Map(/*{0}*/ sise: 1 /*{0}*/)", "国".repeat(9000));
    for text in ["", "Map(", "Map(\n", "Map(size: (9, 9)\r\n wrap: true)", &long] {
        let excerpt = excerpt(text);
        assert!(excerpt.lines().count() == 2 && excerpt.ends_with('^') && excerpt.len() < 600, "{text}:\n{excerpt}");
    }
}
