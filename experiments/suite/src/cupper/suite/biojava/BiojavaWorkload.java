package cupper.suite.biojava;

import cupper.suite.harness.Outcome;
import cupper.suite.harness.Size;
import cupper.suite.harness.Workers;
import cupper.suite.harness.Workload;
import cupper.suite.harness.WrongOutput;
import cupper.suite.inputs.Dice;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.biojava.nbio.alignment.Alignments.PairwiseSequenceAlignerType;
import org.biojava.nbio.alignment.Alignments;
import org.biojava.nbio.alignment.SimpleGapPenalty;
import org.biojava.nbio.core.alignment.matrices.SubstitutionMatrixHelper;
import org.biojava.nbio.core.alignment.template.SequencePair;
import org.biojava.nbio.core.alignment.template.SubstitutionMatrix;
import org.biojava.nbio.core.sequence.DNASequence;
import org.biojava.nbio.core.sequence.ProteinSequence;
import org.biojava.nbio.core.sequence.compound.AminoAcidCompound;
import org.biojava.nbio.core.sequence.io.FastaReaderHelper;
import org.biojava.nbio.core.sequence.transcription.TranscriptionEngine;

/** Reads a family of genes, translates them and aligns each protein with the first. A family is one task. */
public final class BiojavaWorkload implements Workload {
    private final List<byte[]> families = new ArrayList<>();
    private final int threads;

    // BioJava makes these two on first use without a lock, so that happens here, before there are threads.
    private final SubstitutionMatrix<AminoAcidCompound> blosum = SubstitutionMatrixHelper.getBlosum62();
    private final TranscriptionEngine engine = TranscriptionEngine.getDefault();

    public BiojavaWorkload(Size size, int threads) {
        this.threads = threads;
        for (int i = 0; i < size.pick(2, 4, 12); i++) {
            families.add(family(new Dice(i), size.pick(5, 8, 9), size.pick(110, 220, 380)));
        }
    }

    @Override
    public void iterate(Outcome outcome) throws InterruptedException {
        Workers.run(threads, families.size(), outcome, (index, part) -> analyse(families.get(index), part));
    }

    private void analyse(byte[] fasta, Outcome outcome) throws IOException {
        List<ProteinSequence> proteins = new ArrayList<>();
        for (DNASequence gene :
             FastaReaderHelper.readFastaDNASequence(new ByteArrayInputStream(fasta)).values()) {
            outcome.count("bases", gene.getLength());
            outcome.digest().add(gene.getGCCount()).add(gene.getReverseComplement().getSequenceAsString());
            proteins.add(gene.getRNASequence(engine).getProteinSequence(engine));
        }
        for (int i = 1; i < proteins.size(); i++) {
            boolean global = i % 2 == 1;
            SequencePair<ProteinSequence, AminoAcidCompound> pair = Alignments.getPairwiseAlignment(
                proteins.get(i), proteins.get(0),
                global ? PairwiseSequenceAlignerType.GLOBAL : PairwiseSequenceAlignerType.LOCAL,
                new SimpleGapPenalty(), blosum);
            String aligned = pair.getQuery().getSequenceAsString();
            WrongOutput.require(proteins.get(i).getSequenceAsString().contains(aligned.replace("-", "")),
                                "aligning a protein only adds gaps to it");
            outcome.count("alignments", 1);
            outcome.count("identical residues", pair.getNumIdenticals());
            outcome.digest().add(aligned).add(pair.getTarget().getSequenceAsString());
        }
    }

    /** Writes in FASTA format the descendants of one random gene, with codons changed, lost and gained. */
    private static byte[] family(Dice dice, int genes, int codons) {
        String[] ancestor = new String[codons];
        for (int i = 0; i < codons; i++) ancestor[i] = codon(dice);
        StringBuilder fasta = new StringBuilder();
        for (int gene = 0; gene < genes; gene++) {
            fasta.append(">gene" + gene + "\nATG");
            for (int i = 0; i < codons; i++) {
                if (!dice.percent(3)) fasta.append(dice.percent(15) ? codon(dice) : ancestor[i]);
                if (dice.percent(3)) fasta.append(codon(dice));
                if (i % 20 == 19) fasta.append('\n');
            }
            fasta.append("TAA\n");
        }
        return fasta.toString().getBytes(StandardCharsets.US_ASCII);
    }

    /** Returns any codon but the three that would end the protein. */
    private static String codon(Dice dice) {
        String[] bases = {"A", "C", "G", "T"};
        String codon = dice.pick(bases) + dice.pick(bases) + dice.pick(bases);
        return codon.equals("TAA") || codon.equals("TAG") || codon.equals("TGA") ? codon(dice) : codon;
    }
}
