//! Literate Haskell, in both of the Report's styles.

/// Blanks all that is not code, so that lines and columns stay where they are.
pub fn extract_code(text: &str, keep_directives: bool) -> String {
    let mut code = String::with_capacity(text.len());
    let mut in_environment = false;
    let mut in_directive = false;
    for line in text.lines() {
        if in_environment {
            in_environment = !line.starts_with("\\end{code}");
            if in_environment {
                code += line;
            }
        } else if keep_directives && (in_directive || line.starts_with('#')) {
            in_directive = line.ends_with('\\');
            code += line;
        } else if let Some(rest) = line.strip_prefix('>') {
            code.push(' ');
            code += rest;
        } else {
            in_environment = line.trim() == "\\begin{code}";
        }
        code.push('\n');
    }
    code
}
