import { Button, Input, Modal, Select } from "antd";
import { useState } from "react";
import { createRoot } from "react-dom/client";

const options = ["零售", "金融", "制造"].map((value) => ({ value }));

function Customers() {
  const [isOpen, setOpen] = useState(false);
  const [trade, setTrade] = useState();
  function save() {
    report(trade);
    setOpen(false);
  }
  return (
    <>
      <h1>Customers</h1>
      <Button id="add" onClick={() => setOpen(true)}>
        Add
      </Button>
      <Modal title="New customer" open={isOpen} onOk={save} onCancel={() => setOpen(false)}>
        <Input aria-label="Name" />
        <Select aria-label="Trade" options={options} value={trade} onChange={setTrade} style={{ width: 200 }} />
      </Modal>
    </>
  );
}

createRoot(document.getElementById("field")).render(<Customers />);
