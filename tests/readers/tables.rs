//! The conventions of each program, and the user's corrections.

use sumstep::input::text::*;

fn codes(table: &Table) -> Vec<&str> {
    table.notes.iter().map(|note| note.code).collect()
}

/// Each table holds rs1, whose allele A raises the trait by 0.2 ± 0.1, against G.
#[test]
fn programs() {
    let tables = [
        (
            "SAIGE",
            Some(900.0),
            "CHR POS SNPID Allele1 Allele2 AC_Allele2 AF_Allele2 imputationInfo N BETA SE Tstat p.value varT \
             varTstar\n1 5 rs1 G A 540 0.3 1 900 0.2 0.1 20 0.046 100 100",
        ),
        (
            "SAIGE",
            Some(900.0),
            "CHR POS MarkerID Allele1 Allele2 AF_Allele2 BETA SE Tstat var p.value p.value.NA Is.SPA AF_case AF_ctrl \
             N_case N_ctrl\n1 5 rs1 G A 0.3 0.2 0.1 20 100 0.046 0.046 false 0.3 0.3 200 700",
        ),
        (
            "fastGWA",
            Some(900.0),
            "CHR SNP POS A1 A2 N AF1 T SE_T P_noSPA BETA SE P CONVERGE\n1 rs1 5 A G 900 0.3 20 10 0.046 0.2 0.1 0.046 \
             1",
        ),
        (
            "GEMMA",
            None,
            "chr rs ps n_miss allele1 allele0 af beta se logl_H1 l_remle p_wald\n1 rs1 5 3 A G 0.3 0.2 0.1 -50 1 0.046",
        ),
        (
            "PLINK 2",
            Some(900.0),
            "#CHROM POS ID REF ALT A1 TEST OBS_CT BETA SE T_STAT P\n1 5 rs1 A G A INTERCEPT 900 7 1 7 0\n1 5 rs1 A G \
             A ADD 900 0.2 0.1 2 0.046",
        ),
        (
            "PLINK 1.9",
            None,
            "CHR SNP BP A1 F_A F_U A2 CHISQ P OR\n1 rs1 5 A 0.3 0.2 G 4 0.046 1.2214027582\n1 rs2 6 C 0 0.01 T 1 0.3 0",
        ),
        (
            "PLINK meta-analysis",
            None,
            "CHR BP SNP A1 A2 N P P(R) BETA BETA(R) Q I\n1 5 rs1 A G 3 0.0455002639 0.1 0.2 0.3 0.5 0",
        ),
        (
            "SNPTEST",
            Some(900.0),
            "# a comment\nrsid position alleleA alleleB all_total frequentist_add_beta_1 frequentist_add_se_1\nrs1 5 \
             G A 900 0.2 0.1",
        ),
        (
            "GWAS Catalog, harmonised",
            None,
            "hm_rsid hm_other_allele hm_effect_allele hm_beta other_allele effect_allele beta standard_error\nrs1 G A \
             0.2 A G -0.2 0.1",
        ),
        (
            "GWAS-SSF",
            None,
            "base_pair_location effect_allele other_allele hazard_ratio standard_error neg_log_10_p_value rsid\n5 A G \
             1.2214027582 #NA 1.3419860845 rs1",
        ),
        ("table", None, "SNP Effect allele Other allele β (SE) P value\nrs1 A G 0.2 (0.1) 4.6 × 10−2"),
        (
            "table",
            None,
            "SNP,\"Effect\nallele\",OA,Β (95% CI)\nrs1,A,G,\"0.2 (0.0040036015, 0.3959963985)\"\nOA: other allele",
        ),
        ("table", Some(6000.0), "SNP;EA;OA;beta;se;N\nrs1;A;G;0,2;0,1;6.000\nTotal;;;0,2;0,1;6.000"),
        ("table", None, "    EA OA  beta   se\nSNP                 \nrs1  A  G   0.2  0.1"),
        ("table", None, "   SNP EA OA  beta  \\\n0  rs1  A  G   0.2   \n\n    se\n0  0.1"),
        ("table", None, "# SNP EA OA beta se\nrs1 A G 0.2 0.1"),
        ("table", None, "    EA OA Estimate Std. Error Pr(>|t|)\nrs1 A G 0.2 0.1 0.046 *"),
        (
            "table",
            None,
            "\\begin{tabular}{lllrr}\n\\hline\nSNP & EA & OA & $\\hat\\beta$ & SE \\\\\nrs1 & A & G & 0.2 & 0.1 \
             \\\\\n\\end{tabular}",
        ),
    ];
    for (format, n, text) in tables {
        let table = read_table(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!(describe(text, &TableOptions::default()).format, format);
        assert_eq!(
            [table.variants, table.effect_alleles, table.other_alleles].map(|names| names.unwrap().concat()),
            ["rs1", "A", "G"],
            "{text}"
        );
        assert!(
            (table.estimates.unwrap()[0] - 0.2).abs() < 1e-8 && (table.se.unwrap()[0] - 0.1).abs() < 1e-8,
            "{text}"
        );
        assert!(table.z.is_none_or(|z| z == [2.0]), "{text}");
        assert_eq!(table.n, n.map(|n| vec![n]), "{text}");
    }
}

#[test]
fn metal_weights_are_sample_sizes() {
    let table = read_table("MarkerName Allele1 Allele2 Weight Zscore P-value Direction\nrs1 a g 900.00 -2.5 0.012 ---")
        .unwrap();
    assert_eq!((table.n, table.z, table.notes), (Some(vec![900.0]), Some(vec![-2.5]), Vec::new()));
}

#[test]
fn a_p_below_the_least_float_still_gives_the_standard_error() {
    // mpmath: erfc(50/√2) = 2.16119589e-545.
    assert!((read_table("beta p\n5 2.16119589e-545").unwrap().se.unwrap()[0] - 0.1).abs() < 1e-10);
    assert!(read_table("beta p\n5 0").unwrap_err().message.contains("exact p"));
}

#[test]
fn what_is_assumed_or_left_out_is_noted() {
    let noted = |text: &str| codes(&read_table(text).unwrap()).join(" ");
    assert_eq!(noted("SNP A1 A2 beta se\nrs1 A G 1 1"), "effect-allele-assumed");
    assert_eq!(noted("SNP EA EAF OR SE\nrs1 A 0.995 2 1"), "rare-binary");
    assert_eq!(noted("SNP EA MAF beta se\nrs1 A 0.2 1 1"), "column-dropped");
    assert_eq!(noted("SNP MAF beta se\nrs1 0.2 1 1"), "minor-allele-assumed");
    assert_eq!(noted("SNP beta se n\nrs1 1 1 NA\nrs2 1 1 50"), "column-dropped");
    assert_eq!(noted("beta.exposure beta.outcome se\n1 2 1"), "column-chosen");
    assert!(read_table("beta se\n1 1\nNA 1").unwrap_err().message.starts_with("Line 3"));
}

#[test]
fn a_chromosome_is_cut_down_by_region_or_by_names() {
    let rows: String = (1..=20_000).map(|j| format!("chr{}\t{j}000\tx{j}\trs{j}\t{j}\n", 7 + j % 2)).collect();
    let text = format!("chr\tpos\tid\trsid\tz\n{rows}");
    let read = |options: TableOptions| read_table_with(&text, &options);
    let region = read(TableOptions { region: Some("7:10,000–14,000".into()), ..Default::default() }).unwrap();
    assert_eq!((region.z.unwrap(), region.notes.len()), (vec![10.0, 12.0, 14.0], 1));
    let kept =
        read(TableOptions { keep: Some(vec!["rs19999_A_G".into(), "x3".into()]), ..Default::default() }).unwrap();
    assert_eq!(kept.variants.unwrap(), ["x3", "rs19999"]);
    assert!(
        read(TableOptions { region: Some("9:1-2".into()), ..Default::default() })
            .unwrap_err()
            .message
            .contains("outside")
    );
}

#[test]
fn roles_and_the_effect_allele_can_be_changed() {
    let roles = vec![Role::Variant, Role::EffectAllele, Role::OtherAllele, Role::Z];
    let options = TableOptions { roles: Some(roles), swap_alleles: true, ..Default::default() };
    let table = read_table_with("rs1 A G 1.5\nrs2 C T -2", &options).unwrap();
    assert_eq!((table.effect_alleles.unwrap().concat(), table.z), ("GT".into(), Some(vec![1.5, -2.0])));
    let found = describe("rs1 A G 1.5\nrs2 C T -2", &options);
    assert_eq!((found.kind, found.row_count, found.columns[3].role), (TextKind::Table, 2, Role::Z));
}
