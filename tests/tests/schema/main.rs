//! A real validator, given the config's schema, comes to the loader's verdict. `--nocapture` shows the counts.

mod edits;

use camkit::api::prelude::*;
use camkit::{Host, Options, Registration};
use camkit_tests::{Project, Value, json, repository};
use edits::{Edit, parts};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

/// What JSON Schema cannot say, by the words of the loader's refusal. Nor can it count a name's bytes.
const BEYOND_A_SCHEMA: [(&str, &[&str]); 3] = [
    (
        "a cross-reference",
        &[
            "unknown rig",
            "unknown value",
            "unknown preset",
            "unknown track",
            "parent: unknown camera",
            "cannot read",
            "also has a camera",
            "is cloned into",
        ],
    ),
    ("a cycle", &["form a cycle", "hold each other"]),
    (
        "a comparison of two values",
        &[
            "far plane",
            "must rise",
            "runs backward",
            "to the `radius`",
            "repeats the one before",
            "for each of the",
            "in the group twice",
        ],
    ),
];

#[derive(Props)]
struct Inner {
    /// It has no default and no range.
    count: i64,
    /// Its range is wider than any number may be.
    #[prop(default = 1.0, min = -1e15, max = 1e15)]
    size: f64,
    /// Its default is null in JSON.
    spare: Option<f64>,
}

#[derive(Props)]
struct DemandingProps {
    /// It is required because its `count` is.
    inner: Inner,
    /// Each part has a range.
    #[prop(min = 0, max = 180)]
    place: Option<DVec3>,
}

/// Has the kinds of prop that no kit has.
#[derive(Default, Serialize, Deserialize)]
struct Demanding;

impl Camera for Demanding {
    type Props = DemandingProps;

    fn update(&mut self, _: &DemandingProps, _: &Step) -> Option<Pose> {
        None
    }
}

/// The loader and a validator, which know the same types.
struct Judges {
    project: Project,
    host: Host,
    schemas: boon::Schemas,
    schema: boon::SchemaIndex,
    counts: BTreeMap<&'static str, u32>,
}

impl Judges {
    fn of(host: Host) -> Self {
        let project = Project::new("");
        project.write("empty.toml", "");
        project.write("level.glb", fs::read(repository().join("configs/levels/keep.glb")).unwrap());
        let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
        compiler.add_resource("urn:camkit", host.config_schema()).unwrap();
        let schema = compiler.compile("urn:camkit", &mut schemas).unwrap();
        Self { project, host, schemas, schema, counts: BTreeMap::new() }
    }

    /// Returns whether the loader takes it.
    fn agree(&mut self, config: &Value, what: &str) -> bool {
        // Some file systems wait for the disk when a file is overwritten.
        fs::remove_file(self.project.path("camkit.toml")).unwrap();
        self.project.write("camkit.toml", toml::to_string(config).unwrap());
        let loaded = self.host.load(self.project.path("camkit.toml"));
        let verdict = match (&loaded, self.schemas.validate(config, self.schema)) {
            (Ok(()), Ok(())) => "taken by both",
            (Err(_), Err(_)) => "refused by both",
            (Ok(()), Err(error)) => panic!("only the schema refuses {what}: {error:#}"),
            (Err(error), Ok(())) => excuse(&error.to_string(), config)
                .unwrap_or_else(|| panic!("only the loader refuses {what}: {error}")),
        };
        *self.counts.entry(verdict).or_default() += 1;
        loaded.is_ok()
    }

    fn agree_after(&mut self, config: &Value, (place, value): &Edit) {
        let mut edited = config.clone();
        *edited.pointer_mut(place).unwrap() = value.clone();
        self.agree(&edited, &format!("{place} = {value}"));
    }

    fn report(&self, least: u32) {
        println!("{:#?}", self.counts);
        assert!(self.counts["taken by both"] > least && self.counts["refused by both"] > least);
    }
}

fn excuse(refusal: &str, config: &Value) -> Option<&'static str> {
    let cause = refusal.lines().next()?;
    // A schema counts characters.
    if cause.contains(" bytes") && !config.to_string().is_ascii() {
        return Some("a length in bytes");
    }
    // A table that extends another, or is extended, is only part of a camera.
    if config.to_string().contains("\"extends\"")
        && (cause.contains("cameras.") || cause.starts_with("presets."))
    {
        return Some("what a camera inherits");
    }
    // All drives share one definition, which knows nothing of the prop that each is for.
    if cause.split(": ").next()?.rsplit_once(".curve[").is_some_and(|(_, key)| key.contains("][1]")) {
        return Some("the range of a curve's result");
    }
    let excused = BEYOND_A_SCHEMA.iter().find(|(_, words)| words.iter().any(|words| cause.contains(words)));
    excused.map(|(excuse, _)| *excuse)
}

fn host() -> Host {
    Host::new(Options::default().watch(false))
}

/// It has only the kits' declarations, so that no verdict waits for a library to load.
fn host_with_kits() -> Host {
    static TYPES: LazyLock<Value> = LazyLock::new(|| {
        let kits = Project::new("").with_kit("sampler").with_kit("camkit_ride").with_kit("camkit_cinema");
        let mut listed = kits.serve(&["--no-watch"]).call("list_types", json!({}));
        listed.as_array_mut().unwrap().retain(|kind| kind["kit"].is_string());
        json!({ "camkit_types": 1, "types": listed })
    });
    let mut host = host();
    host.import_types(&TYPES).unwrap();
    host.register(Registration::camera::<Demanding>("demanding", "")).unwrap();
    host
}

fn every_key() -> Vec<Value> {
    let mut file: Value = toml::from_str(include_str!("every_key.toml")).unwrap();
    serde_json::from_value(file["configs"].take()).unwrap()
}

#[test]
fn they_agree_on_every_edit_of_every_key() {
    let (mut judges, configs) = (Judges::of(host_with_kits()), every_key());
    let others: Vec<_> = configs.iter().flat_map(parts).collect();
    for config in &configs {
        judges.host = host_with_kits();
        assert!(judges.agree(config, "a sound config"), "{config}");
        edits::all(config, &others).iter().for_each(|edit| judges.agree_after(config, edit));
    }
    judges.report(1000);
}

#[test]
fn they_agree_on_random_edits_of_the_examples() {
    let (mut judges, mut random) =
        (Judges::of(host_with_kits()), TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let mut examples = BTreeMap::new();
    for folder in ["", "rigs"] {
        let files = fs::read_dir(repository().join("configs").join(folder)).unwrap().map(Result::unwrap);
        for file in files.filter(|file| file.path().is_file()) {
            let text = fs::read_to_string(file.path()).unwrap();
            judges.project.write(Path::new(folder).join(file.file_name()), &text);
            examples.insert(file.path(), toml::from_str::<Value>(&text).unwrap());
        }
    }
    for (path, config) in &examples {
        assert!(judges.agree(config, "an example"), "{}", path.display());
        let edits = edits::all(config, &[]);
        (0..30).for_each(|_| judges.agree_after(config, &edits[random.random_range(0..edits.len())]));
    }
    judges.report(50);
}

#[test]
fn they_agree_on_the_most_that_a_short_list_holds() {
    let mut judges = Judges::of(host());
    for over in [0, 1] {
        let stages = vec![json!({ "type": "collide" }); 64 + over];
        for config in [
            json!({ "level": { "cameras": { "c": { "stages": stages } } } }),
            json!({ "kits": { "folders": vec!["none"; 256 + over] } }),
            json!({ "include": vec!["empty.toml"; 4096 + over] }),
        ] {
            assert_eq!(judges.agree(&config, "a long list"), over == 0);
        }
    }
}

/// Files this long are too slow to judge, so these are the limits in `docs/config.md`.
#[test]
fn the_schema_has_the_limits_of_the_long_lists() {
    let schema = host().config_schema();
    let key = |path: &str| {
        path.split('.').fold(&schema, |table, key| {
            if key == "*" { &table["additionalProperties"] } else { &table["properties"][key] }
        })
    };
    for (path, most) in [
        ("manager.channels", 65_536),
        ("world.groups.*.members", 65_536),
        ("world.tracks.*.points", 100_000),
        ("blends", 100_000),
    ] {
        assert_eq!(key(path)["maxItems"], most, "{path}");
    }
    for table in key("world")["properties"].as_object().unwrap().values().chain([key("level.cores")]) {
        assert_eq!(table["maxProperties"], 100_000);
    }
    assert_eq!(key("level.cameras")["maxProperties"], 1_000_000);
}

#[test]
fn both_refuse_an_arbiter_when_none_is_registered() {
    let config = json!({ "manager": { "arbiter": { "type": "favourite" } } });
    assert!(!Judges::of(host()).agree(&config, "an arbiter"));
}

#[test]
fn every_key_has_help_and_is_edited_and_nothing_is_null() {
    let (schema, configs) = (host_with_kits().config_schema(), every_key());
    let edited: Vec<_> = configs.iter().flat_map(parts).map(|(place, _)| place).collect();
    for (place, part) in parts(&schema) {
        assert!(!part.is_null() && part != "null", "{place}");
        let is_table = part["additionalProperties"] == false && !place.contains("/then/");
        for (key, described) in part["properties"].as_object().filter(|_| is_table).into_iter().flatten() {
            assert!(described["description"].is_string(), "{place} has no help for `{key}`");
            assert!(
                edited.iter().any(|place| place.ends_with(&format!("/{key}"))),
                "every_key.toml lacks `{key}`"
            );
        }
    }
}
