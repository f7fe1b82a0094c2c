//! Draws two losses over time, as SVG.

use crate::checkpoint::Losses;

const COLORS: [&str; 2] = ["#4477aa", "#cc3311"];

/// `losses` has one pair for each `step`, such as an epoch.
pub fn draw(step: &str, names: [&str; 2], losses: &[Losses]) -> String {
    let all = || losses.as_flattened().iter().copied();
    let low = all().fold(f32::MAX, f32::min);
    let high = all().fold(0.0, f32::max);
    let x = |epoch: usize| 80.0 + 540.0 * epoch as f32 / (losses.len().max(2) - 1) as f32;
    let y = |loss: f32| 320.0 - 290.0 * (loss - low) / (high - low).max(f32::EPSILON);
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 360"
font-family="sans-serif" font-size="13">
<rect width="640" height="360" fill="white"/><path d="M80 30V320H620" fill="none" stroke="#888"/>
<g text-anchor="end"><text x="74" y="35">{high:.5}</text><text x="74" y="324">{low:.5}</text>
<text x="620" y="340">{step} {}</text></g><text x="80" y="340">{step} 1</text>
"##,
        losses.len()
    );
    for (curve, (name, color)) in names.into_iter().zip(COLORS).enumerate() {
        let point =
            |(epoch, loss): (usize, &Losses)| format!("{:.1},{:.1} ", x(epoch), y(loss[curve]));
        let points: String = losses.iter().enumerate().map(point).collect();
        svg += &format!(
            "<polyline points=\"{points}\" fill=\"none\" stroke=\"{color}\" stroke-width=\"2\"/>\n"
        );
        svg +=
            &format!("<text x=\"540\" y=\"{}\" fill=\"{color}\">{name}</text>\n", 40 + 18 * curve);
    }
    svg + "</svg>\n"
}
