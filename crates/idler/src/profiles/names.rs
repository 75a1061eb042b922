//! From the names of generated code back to those that a program wrote.

use idler_abi::{Image, Origin};

pub fn origin(image: &Image, number: u32) -> Option<&Origin> {
    image.origins.get(number.checked_sub(1)? as usize)
}

/// Drops what the optimiser adds to a name, as in `Main.sum$worker`, and a package's name before a module's.
pub fn source_name(generated: &str) -> String {
    let is_package = |text: &str| {
        text.starts_with(char::is_alphabetic) && text.chars().all(|it| it.is_alphanumeric() || "-/".contains(it))
    };
    let mut rest = generated.split_once(':').filter(|it| is_package(it.0)).map_or(generated, |it| it.1);
    let mut name = String::new();
    rest = rest.split("@$").next().unwrap_or(rest);
    while let Some((before, after)) = rest.split_once('$') {
        name += before;
        let is_addition = !name.ends_with('.') && after.starts_with(|it: char| it.is_ascii_lowercase());
        rest = if is_addition { after.trim_start_matches(|it: char| it.is_ascii_alphanumeric()) } else { after };
        name.extend((!is_addition).then_some('$'));
    }
    name + rest
}

#[cfg(test)]
mod tests {
    #[test]
    fn drops_only_what_was_added() {
        for (generated, source) in [
            ("Main.sum$worker$lifted.go", "Main.sum.go"),
            ("Data.Functor.<$>$worker", "Data.Functor.<$>"),
            ("Data.List.nub@$Eq_Char$worker", "Data.List.nub"),
            ("GHC.Base.$", "GHC.Base.$"),
            ("Main.$Show_T_show", "Main.$Show_T_show"),
            ("my-package:Utils.f", "Utils.f"),
            ("Main.+:+", "Main.+:+"),
        ] {
            assert_eq!(super::source_name(generated), source);
        }
    }
}
