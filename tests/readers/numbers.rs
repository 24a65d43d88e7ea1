//! Numbers, lists, matrices and grids, where they could be read in more than one way.

use sumstep::input::text::*;

#[test]
fn typography() {
    for text in [
        "-0.0012",
        "−0,0012",
        "–.0012",
        "-1.2E-3",
        "−1.2 × 10−3",
        "-1.2x10^-3",
        "-1.2·10⁻³",
        "$-1.2\\times10^{-3}$",
        "-0.12%",
        "−0·0012",
    ] {
        assert_eq!(read_number(text), Ok(-0.0012), "{text}");
    }
    for text in ["", "NaN", "inf", "1e999", "1.2.3", "1,2,3", "0x10", "1 2", "--1", "1e", "1,", "2*3"] {
        assert!(read_number(text).is_err(), "{text}");
    }
}

#[test]
fn counts_group_thousands() {
    for text in ["1200150", "1,200,150", "1.200.150", "1 200 150", "1'200'150", "1.20015e6", "1200150.000"] {
        assert_eq!(read_count(text), Ok(1_200_150.0), "{text}");
    }
    assert!(read_count("6.000").unwrap_err().message.contains("as 6 or as 6000"));
    assert_eq!(read_counts("6000,5800").unwrap().values, [6000.0, 5800.0]);
    assert_eq!(read_counts("6,000, 5,800").unwrap().values, [6000.0, 5800.0]);
    assert_eq!(read_counts("450,000").unwrap().values, [450_000.0]);
}

#[test]
fn lists() {
    let texts = [
        "c(a = 0.5, b = -1)",
        "\"\",\"x\"\n\"1\",0.5\n\"2\",-1",
        "rs1 0.5\nrs2 -1",
        "[[0.5], [-1]]",
        "z =\n 0.5\n -1",
        "0,5 -1",
        "     [,1]\n[1,]  0.5\n[2,] -1.0",
    ];
    for text in texts {
        assert_eq!(read_vector(text).map(|list| list.values), Ok(vec![0.5, -1.0]), "{text}");
    }
    assert_eq!(read_vector("0,0").unwrap().values, [0.0, 0.0]);
    for text in
        ["1,5", "1,,2", "1\t\t2", "0.1x\n0.2", "about 0.1\n0.2", "[1, 2] / 10", "c(1, 2", "0.1 0.2\n0.3 0.4", "0,05,1"]
    {
        assert!(read_vector(text).is_err(), "{text}");
    }
}

#[test]
fn words() {
    for text in ["rs1 rs2", "rs1\r\nrs2\r\n", "rs1, rs2", "['rs1', 'rs2']", "[1] \"rs1\" \"rs2\""] {
        assert_eq!(read_words(text), ["rs1", "rs2"], "{text}");
    }
    assert_eq!(read_words("gene A\nx|y"), ["gene A", "x|y"]);
}

#[test]
fn matrices() {
    let texts = [
        "1 -0.5; -0.5 1",
        "(1, -0.5)\n(-0.5, 1)",
        "matrix(c(1, -.5, -.5, 1), 2)",
        "1 NA\n-0.5 1",
        "0,1\n1,-0.5\n-0.5,1",
        "\t120\t340\n120\t1\t-0.5\n340\t-0.5\t1",
        "a b\na\nb -0.5",
        "      a    b\nID          \na   1.0 -0.5\nb  -0.5  1.0",
        "R =\n\n Columns 1 through 1\n\n 1\n -0.5\n\n Column 2\n\n -0.5\n 1",
        "2×2 Matrix{Float64}:\n 1.0 -0.5\n -0.5 1.0",
        "Table 1\n1 -0.5\n-0.5 1",
        "\\begin{tabular}{lrr}\\hline & a & b \\\\ \\hline a & 1 & $-0.5$ \\\\ b & $-0.5$ & 1 \\\\ \
         \\hline\\end{tabular}",
        ",x|y,b\nx|y,1,-0.5\nb,-0.5,1\nTotal,0.5,0.5",
    ];
    for text in texts {
        assert_eq!(read_matrix(text).map(|m| m.values.as_slice().to_vec()), Ok(vec![1.0, -0.5, -0.5, 1.0]), "{text}");
    }
    assert_eq!(read_matrix("1 2\n3 4").unwrap().values[(0, 1)], 2.0);
    assert!(read_matrix("b a\na 0.5 1\nb 1 0.5").unwrap_err().message.contains("same order"));
}

#[test]
fn errors_point_at_their_cell() {
    let error = read_matrix("β\r\n1 −0.5 0\r\n−0.5 1 o.2\r\n0 0.2 1").unwrap_err();
    assert_eq!((error.line, error.column), (Some(3), Some(8)));
    let error = read_grid("0 1 2\n1 NA 0").unwrap_err();
    assert_eq!((error.line, error.column), (Some(2), Some(3)));
}

#[test]
fn what_would_shift_or_hide_a_column_is_refused() {
    for text in ["a,b,trait\n0,1,\n2,1,\n1,0,", "id,a,b,trait\nann,0,1,\nbo,2,1,\ncy,1,0,"] {
        assert!(read_grid(text).unwrap_err().message.contains("“trait” has no values"), "{text}");
    }
    let coloured = "SNP beta se \u{1b}[1mN\u{1b}[0m\nrs1 0.3 0.2 500";
    assert!(sumstep::read_table(coloured).unwrap_err().message.contains("colour"));
}

#[test]
fn alleles_in_labels() {
    let ld = read_matrix("rs1_a_g 1\n1:5_CT_C -0.2 1").unwrap();
    assert_eq!(
        (ld.alleles.unwrap(), ld.other_alleles.unwrap()),
        (vec!["A".into(), "CT".into()], vec!["G".into(), "C".into()])
    );
    assert_eq!(split_label("7_1200150_G_A"), None);
    assert_eq!(split_label("my_first_snp"), None);
}

#[test]
fn grids_leave_out_identifiers() {
    let texts = [
        "FID IID PAT MAT SEX PHENOTYPE a b\nf1 p1 0 0 1 -9 0 1\nf2 p2 0 0 2 -9 2 1\nf3 p3 0 0 2 -9 1 0",
        "ID,a,b\n101,0,1\n57,2,1\n12,1,0\nMean,1,0.67",
        "  a b\n1 0 1\n2 2 1\n3 1 0",
        "a,b,\n0,1,\n2,1,\n1,0,",
        ",a,b\n\"first\nperson\",0,1\nbo,2,1\ncy,1,0",
        "structure(c(0, 2, 1, 1, 1, 0), dim = 3:2, dimnames = list(NULL, c(\"a\", \"b\")))",
    ];
    for text in texts {
        let grid = read_grid(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!(
            (grid.values.as_slice(), grid.columns.unwrap()),
            (&[0.0, 2.0, 1.0, 1.0, 1.0, 0.0][..], vec!["a".into(), "b".into()])
        );
    }
    for text in ["o 1 2\n1 1 0\n2 0 1", "0 1\n1 1\nx y1"] {
        assert!(read_grid(text).is_err(), "{text}");
    }
}
